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

# doubts TEXT ARGUMENTS: status 2 and a message with TEXT.
doubts() {
    try "${@:2}"
    ends_with 2 && says "$1"
}

@test "records without predictions are doubted" {
    given 'a,*3' 'b,*3'
    doubts 'no record has a prediction' -f 1,2
    try -f 1,2 -l --get accuracy
    gives 0
    given 'a,*3' ',a*3'
    doubts 'no line has both' -f 1,2
    given '1,nan*3' '0,nan*3' ',0.5'
    doubts 'no line has both a truth and a score' -f 1,2
}

@test "a whole row is no label, but a label may have commas" {
    given 'a,b,a,b\ta,b,b,b'
    try -f 1,2 -d '\t'
    refuses 'whole rows'
    given '0,1\t0,1*5' '1,0\t1,1*5' '0,0\t0,0*5'
    try -f 1,2 -d '\t'
    refuses 'whole rows'
    given 'Paris, France\tParis, France*5' 'New York, New York, USA\tParis, France*9' 'a;b;c\ta;b;c*9'
    try -f 1,2 -d '\t' --get classes
    gives 3
    is_silent
}

@test "a truth that looks missing and is never predicted is doubted" {
    given 'yes,yes*10' 'no,no*10' '?,yes*20'
    doubts 'looks like a missing value'
    try --ignore '?' --get records,accuracy
    gives '20 1'
    try --classes 'yes,no,?' --get accuracy
    gives 0.5
}

@test "beside scores, a third truth must be a class of its own" {
    given 'spam 0.8*20' 'ham 0.2*20' 'NA 0.9*20'
    doubts 'looks like a missing value' -P spam
    given 'spam 0.8*20' 'ham 0.2*20' 'Spam 0.9*20'
    doubts 'different classes' -P spam
    try -P spam -i --get roc_auc
    gives 1
    given '1 0.8*20' '0 0.2*20' 'yes 0.9*20'
    doubts 'different classes' -P 1
    given '1 1 0.8*20' '0 0 0.2*20' '0.5 1 0.9*2'
    doubts 'truths that are fractions' -f 1,2,3 -P 1
    generate 60 'i % 3 / 2, i / 100' >input
    doubts fractions
    given 'spam 0.8*20' 'ham 0.2*20' 'eggs 0.9*20'
    try -P spam --get roc_auc
    gives 0.5
    is_silent
}

@test "scores under --versus are doubted beside labels" {
    given 'a a .9*20' 'b b 0*20'
    doubts 'holds scores' -f 1,2 --versus 3
}

@test "a header among the records is doubted, and a class named like one is not" {
    given true,pred 'a,a*3' 'b,b*2' 'gold,prediction*2' 'a,b*3'
    doubts 'looks like a header' -f 1,2
    given '1,1*3' 'label,label' '0,0*3'
    doubts 'looks like a header' -f 1,2
    given 'other,other*5' 'target,target*3'
    try -f 1,2 --get records
    gives 8
    is_silent
}

@test "distinct truths that are all classes of --probs are no doubt" {
    awk 'BEGIN { for (i = 0; i <= 120; i++) { printf i ? "c" i : "y"
        for (j = 1; j <= 120; j++) printf ",%s", i ? (i == j ? 0.9 : 0) : "c" j; print "" } }' >input
    try -f y --probs 2- --get records,accuracy
    gives '120 1'
    is_silent
}

@test "labels that differ only beyond ASCII get a note" {
    given 'tea tea' 'caf\0303\0251 cafe\0314\0201'
    try --get accuracy
    gives 0.5
    says 'differ only beyond ASCII'
    given 'tea tea' '\0347\0214\0253 \0347\0212\0254'
    try --get accuracy
    is_silent
}

@test "--require holds over the whole error range" {
    cp "$DATA/v2/splits.counts" input
    for condition in 'roc_auc>=0.5' 'roc_auc<0.8' 'roc_auc!=0.7' 'ks<0.5'; do
        try --merge --require "$condition"
        ends_with 1
        says 'somewhere from'
    done
    try --merge --require 'roc_auc>=0.46'
    ends_with 0
}

@test "--require fails in a group with no usable record" {
    given 'a,a,A*5' ',a,B*5'
    try -f 1,2 -g 3 --require 'accuracy>=0.9'
    ends_with 1
    says 'in group B'
    given 'a,a,A*5' ',a,*5'
    try -f 1,2 -g 3 --require 'accuracy>=0.9'
    ends_with 0
}

@test "--require fails on a truth with no score, unless it names missing" {
    given '1,0.9' '0,0.1' '1,nan*3'
    try --require 'roc_auc>=0.9'
    ends_with 1
    says 'no score'
    try --require 'roc_auc>=0.9' --require 'missing<=3'
    ends_with 0
    given '0,0.1*2' '1,nan*3'
    try --require 'fpr<=0.1'
    ends_with 1
    given '1,0.9' '0,0.1' ',0.5'
    try --require 'roc_auc>=0.9'
    ends_with 0
}
