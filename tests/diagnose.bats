#!/usr/bin/env bats
# Confusions, examples, findings, intervals and gates.
load helpers

@test "confusions come largest first, and one-way ones are marked" {
    given 'a a*70' 'a b*30' 'b a*2' 'b b*8' 'b c*6' 'c b*5'
    try -e -F tsv
    gives 'true pred count share reverse one_way' 'a b 30 0.3 2 1' 'b c 6 0.375 5 0' 'c b 5 1 6 0' 'b a 2 0.125 30 0'
}

@test "--examples quotes lines with their places" {
    given 'x,a,a' 'some text,a,b' 'y,b,b'
    try -f 2,3 -e --examples 3
    shows 'stdin:2: some text,a,b'
    given '1 0.9' '0 0.8' '1 0.2' '0 0.1'
    try --examples 1
    shows 'stdin:2: 0 0.8'
    shows 'stdin:3: 1 0.2'
}

@test "--examples draws from the whole input" {
    given 'a b*10000'
    try -e --examples 20
    [[ $(grep -c 'stdin:[5-9][0-9][0-9][0-9]:' <<<"$output") -ge 4 ]]
}

@test "findings appear only where they are true" {
    given 'a a*95' 'b a*5'
    try
    shows 'no better than'
    shows 'Never predicted: "b"'
    given '1 0.1*3' '0 0.9*3'
    try
    shows 'below 0.5'
    try "$DATA/fraud.txt"
    [[ ${lines[${#lines[@]} - 1]} == kappa* ]]
}

@test "intervals follow --confidence" {
    given 'a a*81' 'a b*19'
    try --get accuracy_low,accuracy_high --confidence 0.9
    gives '0.737640047672 0.866027465443'
}

@test "--versus gives McNemar's exact test" {
    given 'a a b*9' 'a b a' 'a a a*5'
    try -f 1,2 --versus 3 --get versus_accuracy,only_first,only_second,mcnemar_p
    gives '0.4 9 1 0.021484375'
}

@test "--require names the metric, its value and the bound" {
    given 'a a*3' 'a b'
    try --require 'accuracy>=0.75' --require 'recall:a<1' --get records
    gives 4
    try --require 'accuracy>0.8' --get records
    ends_with 1
    says 'accuracy>0.8 failed: accuracy is 0.75'
    try --require 'mcc>-1'
    ends_with 1
    says undefined
}

@test "--require must hold in every group" {
    given 'x a a*9' 'y a b'
    try -g 1 --require 'accuracy>0.5'
    ends_with 1
    says 'in group y'
}

@test "--versus pairs booleans, and doubts labels that are never true" {
    given 'True,True,1' 'False,False,0' 'True,False,1'
    try -f 1,2 --versus 3 --get versus_accuracy
    gives 1
    given 'a a A*15' 'b b B*15'
    try -f 1,2 --versus 3
    ends_with 2
    says 'no label of --versus'
}

@test "--examples shows with groups" {
    given 'x a b'
    try -g 1 --examples 1
    shows 'stdin:1: x a b'
}
