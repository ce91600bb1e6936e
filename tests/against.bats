#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154 # sed has a $ of its own, and bats' run sets $stderr
# Reading the file of --against, pairing its records with ours, and -g @file.
load helpers

P=delta_accuracy,delta_accuracy_p

# Ours fixes six records of ten and breaks none, so McNemar's p is 1/32.
two_models() {
    rows a,a,b a,a,b a,a,b a,a,a a,a,a b,b,a b,b,a b,b,a b,b,b b,b,b |
        awk 'BEGIN { print "id,label,pred,old" } { print "r" NR "," $0 }' >both
    cut -d , -f 1-3 both >new
    cut -d , -f 1,2,4 both | sed 1s/old/pred/ >old
}

reversed() {
    head -n 1 "$1"
    tail -n +2 "$1" | sed '1!G;h;$!d'
}

is_paired() {
    try "$@" --get "$P"
    gives '0.6 0.03125' && is_silent
}

# is_unpaired WHY FILE [OPTION...]: the result is that against the counts of FILE.
is_unpaired() {
    local get=$P,rival_records,delta_macro_f1_low
    cmx -F counts "$2" >saved
    try new --against "${@:2}" --get "$get"
    gives "$(cmx new --against saved --get "$get")" && says "unpaired, since $1"
}

@test "records pair by id in any order, and by line" {
    two_models
    is_paired new --against old
    reversed old >backwards
    is_paired new --against backwards
    is_paired new --against <(cat backwards)
    cp new input
    is_paired --against old
    cut -d , -f 2- new >new.bare
    cut -d , -f 2- old >old.bare
    is_paired new.bare --against old.bare
    is_paired new --against old.bare
    sed 1s/id/key/ backwards >keyed
    is_paired new --against keyed --id key,id
}

@test "the rival has its own syntax and order of columns" {
    two_models
    awk -F , 'NR > 1 { printf "{\"pred\": \"%s\", \"label\": \"%s\", \"id\": \"%s\"}\n", $3, $2, $1 }' old >json
    is_paired new --against json
}

@test "--skip applies to a rival's predictions, and not to its counts" {
    two_models
    cat <(echo a,b,c) new >titled
    is_paired titled --skip 1 --against <(echo a,b,c | cat - old)
    try titled --skip 1 --against <(cmx -F counts old) --get delta_accuracy
    gives 0.6
}

@test "several inputs are one model" {
    two_models
    head -n 5 new >first
    sed 2,5d new >second
    is_paired second first --against old
}

@test "files that cannot be paired are compared as their counts are" {
    two_models
    sed s/^r/s/ old >others
    is_unpaired 'not every id' others
    awk -F , -v OFS=, '{ print $2, $3, NR == 1 ? "sample_id" : $1 }' others >renamed
    is_unpaired 'not every id' renamed
    sed s/^r10/r11/ old >overlapping
    is_unpaired 'not every id' overlapping
    sed '$d' old >shorter
    is_unpaired 'not every id' shorter
    is_unpaired 'it has another number' shorter --id @line
    cat old <(rows r11,a,a) >longer
    is_unpaired 'not every id' longer
    is_unpaired 'it has another number' longer --id @line
    reversed old >backwards
    is_unpaired 'its truths differ' backwards --id @line
    sed s/^r2/r1/ backwards >repeating
    is_unpaired 'an id comes twice' repeating --id id
}

@test "records whose weights differ, either way, are not paired" {
    two_models
    sed '1s/$/,w/; 2,$s/$/,1/' new >light
    sed '1s/$/,w/; 2,$s/$/,1/' old >same
    sed '2s/1$/3/' same >heavy
    is_paired light --against same -w w
    try light --against heavy -w w --get rival_records
    gives 12 && says 'unpaired, since a record has another weight'
    try heavy --against light -w w --get rival_records
    gives 10 && says 'unpaired, since a record has another weight'
}

@test "a record that changes its group is not paired" {
    two_models
    sed '1s/$/,g/; 2,$s/$/,x/' new >ours
    sed '1s/$/,g/; 2,$s/$/,x/' old >same
    sed '2s/x$/y/' same >moved
    try ours --against same -g g --get "$P"
    gives 'x 0.6 0.03125' && is_silent
    try ours --against moved -g g --get rival_records
    gives 'x 9' && says 'unpaired, since a record is in another group'
}

@test "an id with two truths is an error, but not two spellings of one" {
    two_models
    sed s/^r4,a/r4,b/ old >other
    try new --against other
    refuses 'the id "r4" has the truth "b" there, but "a"'
    reversed other | sed s/^r1,/r0,/ >partly
    try new --against partly
    refuses 'the id "r4"'
    sed 's/,a/,1/g; s/,b/,0/g' new >ints
    sed 's/,a/,1.0/g; s/,b/,0.0/g' old >floats
    is_paired ints --against floats
}

@test "both models go through --truth, even a pipe" {
    two_models
    cut -d , -f 1,2 new >gold
    cut -d , -f 1,3 new >ours
    cut -d , -f 1,3 old >theirs
    reversed theirs >backwards
    is_paired --truth gold ours --against theirs
    is_paired --truth <(cat gold) ours --against backwards
    is_paired --truth <(reversed gold) ours --against backwards
    is_paired --truth <(cut -d , -f 2 gold) <(cut -d , -f 2 ours) --against <(cut -d , -f 2 theirs)
    sed /^r1,/d theirs >lacking
    try --truth gold ours --against lacking --get "$P"
    gives '0.6 0.03125'
    says 'lacking: 1 truth has no prediction'
}

@test "scores pair as a second column does, over many blocks and with any number of threads" {
    generate 40000 'i "," y "," s "," sprintf("%.6f", (s + rand() / 9) / 2)' >both
    cut -d , -f 1-3 both | cat <(echo id,label,score) - >new
    cut -d , -f 1,2,4 both | cat <(echo id,label,score) - >old
    local get=delta_roc_auc,delta_roc_auc_low wanted
    wanted=$(cmx -f 2,3 --versus 4 --get "$get" both)
    try new --against old -j 2 --get "$get"
    gives "$wanted"
    try new --against <(sed '30000{h;d;};$G' old) -j 1 --get "$get"
    gives "$wanted"
    cut -d , -f 1,3,4 both | cat <(echo id,score,old) - >pair
    try --truth <(cut -d , -f 1,2 new | sed '2{h;d;};$G') -f label,score --versus old --get "$get" pair
    gives "$wanted"
}

@test "live runs, states and merges are unpaired" {
    two_models
    cmx -F counts old >saved
    local wanted
    wanted=$(cmx new --against saved --get "$P")
    [[ $wanted != *0.03125 ]]
    try new --against <(cat saved) --get "$P"
    gives "$wanted"
    try new --against old --window 10 --get "$P"
    gives "$wanted"
    try new --against old --state state --get "$P"
    gives "$wanted"
    try --merge state --against old --get "$P"
    gives "$wanted"
}

@test "a report on request leaves the pairing whole" {
    two_models
    live --against old --get "$P"
    head -n 6 new >&5
    send USR1
    await has_lines 1
    tail -n +7 new >&5
    finish
    last_line_is '0.6 0.03125'
}

@test "trouble in the rival is trouble" {
    two_models
    rows r11,a,b,c,d | cat old - >damaged
    try new --against damaged --get rival_accuracy
    ends_with 2
    says 'damaged:12'
    is_paired new --against damaged --skip-bad -q
    try new --against /dev/null
    refuses 'has 0 records'
    try new --against <(cmx -F counts old | sed '$d')
    ends_with 2
    try new --against old -o old
    refuses 'would overwrite an input'
    try --against -
    refuses 'standard input'
}

@test "with -g @file each input meets the truths and the rival afresh" {
    two_models
    reversed old | awk -F , -v OFS=, '{ print $3, $1, $2 }' >turned
    try -g @file new turned --against <(cat old) --get "$P"
    gives 'new 0.6 0.03125' 'turned 0 1'
    is_silent
    try -g @file new turned --against <(cmx -F counts old) --get delta_accuracy
    gives 'new 0.6' 'turned 0'
    cut -d , -f 1,2 new >gold
    cut -d , -f 1,3 new | sed '$d' >short
    cut -d , -f 1,2 turned >full
    try --truth <(cat gold) -g @file short full --against full --get records,accuracy,rival_accuracy
    gives 'full 10 0.4 0.4' 'short 10 0.9 0.4'
    says 'short: 1 truth has no prediction'
}

@test "a time of arrival on a finished file points to -g" {
    two_models
    try new --window 1h --get accuracy
    gives 1
    says '-g ts/1d'
    try new --window 5 --get accuracy
    is_silent
    try <(cat new) --every 1h --get accuracy
    is_silent
}
