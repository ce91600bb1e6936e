#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# Reports on sets, spans and ranked labels, and the notes on labels that look like them.
load helpers

# is_ordinary LABELS...: these get no note, and are called records.
is_ordinary() {
    local label
    for label; do printf '%s\t%s\n' "$label" "$label" "$label" "$label"; done >labels
    try -d '\t' --no-header labels
    shows "$((2 * $#)) records"
    is_silent
}

@test "tags get a note, and are called tokens" {
    given 'B-PER B-PER*5' 'I-PER O*5' 'O O*5'
    try
    shows '15 tokens, 3 classes'
    says '"B-PER" look like tags'
    says --spans
    try -i
    says --spans
    try -l
    shows '15 tokens'
    is_silent
    given 'I-LOC I-LOC*5' 'O O*5' '-100 O*5'
    try
    says --spans
}

@test "hyphens do not make tags" {
    is_ordinary B-cell T-cell NK
    is_ordinary B-cell T-cell O
    is_ordinary I-80 I-95
    is_ordinary A- B- AB O
    is_ordinary e-mail b-side o
}

@test "joined labels get a note that names the separator" {
    given 'a|b\ta*5' 'b\tb*5' 'a\ta|b*5'
    try
    says "--sets '|'"
    try -l
    is_silent
    given 'a;b\ta;b*5' 'b;c\ta;b*5' 'a;c\tb;c*5'
    try
    says "--sets ';'"
    given 'a b\ta*5' 'b c\tb*5' 'a c\tc*5'
    try
    says "--sets ' '"
}

@test "names, paths and genotypes are no sets" {
    is_ordinary AC/DC AC DC
    is_ordinary 'Paris, France' France 'Rome, Italy' Italy
    is_ordinary 'very good' good 'very bad' bad 'not bad'
    is_ordinary animal 'animal;bird' 'animal;fish' 'plant;tree'
    is_ordinary 'A|A' 'A|G' 'G|A' 'G|G'
}

@test "a tiny p is not shown as zero" {
    given 'true pred old' 'a a b*40' 'b b b*40'
    try --versus old -p comparison --columns accuracy
    shows '<0.0001'
    try --versus old -p summary --digits 2
    shows '<0.01'
    try --versus old -p comparison -F html
    shows '&lt;0.0001'
}

@test "a trend of no records says so" {
    given true,pred,ts
    try -F svg -g ts/1d
    shows 'no records to draw'
}

@test "the views of scores are refused by name where there are none" {
    local view
    for view in thresholds roc pr calibration coverage; do
        try -p "$view" "$DATA/small/topics.csv"
        refuses "$view"
        try -p "$view" --spans "$DATA/small/entities.conll"
        refuses "$view"
        try -p "$view" "$DATA/small/ranked.jsonl"
        refuses "$view"
    done
}

@test "a threshold on one class says nothing of whole sets" {
    local scored=(-f 'true_*,pred_*' -P spam -p thresholds "$DATA/small/toxic.csv")
    try "${scored[@]}" --columns micro_f1
    refuses 'not micro_f1'
    try "${scored[@]}" --columns tp,fp -F tsv
    shows $'0.65\t3\t1'
}

@test "saved sets refuse what needs one label a record" {
    cmx -F counts "$DATA/small/topics.csv" >input
    try --merge --cost fp=1,fn=2
    refuses '--cost cannot be used with sets'
    try --merge --best f1
    refuses '--best cannot be used with sets'
}

@test "sets that are all empty, and tags that are all O, are drawn" {
    local format
    for format in text html svg json; do
        given true,pred '[],[]*2'
        try --sets , -m -F "$format"
        ends_with 0
        given 'a O O*2'
        try --spans -m -F "$format"
        ends_with 0
    done
}

@test "the rules about single labels leave sets alone" {
    given true,pred 'label,prediction' 'a;b,a*50' 'b,b*50'
    try --sets ';'
    is_silent
    [[ $output != *'always answering'* ]]
}

@test "empty sets explain a low samples row" {
    given true,pred '[],[]*8' '[a],[a]*2'
    try --sets ,
    shows 'rightly have no label (8)'
    try --sets , --zero-division 1
    [[ $output != *rightly* ]]
}

@test "a label that was ignored is not said to be absent" {
    try --ignore art --get micro_f1 "$DATA/small/topics.csv"
    is_silent
    given 'w -100 O' 'w B-X B-X'
    try --spans --ignore=-100
    is_silent
    try --spans --ignore=-1 --skip-bad
    says 'no truth is "-1"'
}

@test "a label to ignore that no set has gets a note, unless saved counts may have dropped it" {
    given true,pred 'a;b,a;c*2'
    try --sets ';' --ignore b --ignore C -i --ignore d --get micro_f1
    gives 1
    [[ $stderr == 'cmx: --ignore: no set has "d"' ]]
    cmx -q --sets ';' --ignore b -F counts <input >saved
    try --merge saved --ignore b --get micro_precision
    gives 0.5
    is_silent
    try --sets ';' --ignore b --against saved --get rival_micro_precision
    gives 0.5
    is_silent
}

@test "saved sets are refused another threshold" {
    given '[1, 0]\t[0.4, 0.2]' '[0, 1]\t[0.6, 0.9]'
    cmx -F counts <input >usual
    cmx -F counts -t 0.3 <input >low
    try --merge usual -t 0.3 --get micro_f1
    refuses 'cannot change sets that were saved at 0.5'
    try --merge low -t 0.5
    refuses 'cannot change sets that were saved at 0.3'
    try --against usual -t 0.3
    refuses '--against usual: -t (--threshold) cannot change sets'
    try --merge usual -t 0.5 --get micro_f1
    gives 0.5
    try --merge low --get threshold,micro_f1
    gives '0.3 0.8'
}

@test "too many confusions of sets are noted, and their views refused" {
    # Each of 400 labels is missed beside 300 spurious ones, which makes 120,000 pairs.
    awk 'BEGIN { print "true,pred"; for (j = 0; j < 300; j++) spurious = spurious ";p" j
        for (i = 0; i < 400; i++) print "both;t" i ",both" spurious }' >input
    try --sets ';'
    ends_with 0
    says 'too many pairs of labels were confused'
    try --sets ';' --get micro_recall,fp:p7,fn:t7
    gives '0.5 400 1'
    is_silent
    try --sets ';' -e
    refuses 'no matrix, cells or confusions view'
    cmx --sets ';' -F counts <input >saved
    try --merge saved -m
    refuses 'too many pairs of labels were confused'
    head -n 301 input >fewer
    try --sets ';' fewer
    is_silent
}

@test "a class named samples is kept apart from the average" {
    given true,pred 'samples;a,samples*2'
    try --sets ';' -c
    shows "'samples'"
}

@test "a large set of classes is summed up" {
    generate 200 '"a" i ";b" i, "a" i ";b" i + 1' >input
    try --sets ';' -f 1,2 -d ' '
    shows 'the worst 10 of 401 classes'
    shows 'the largest 10 of 200 confusions'
}

@test "ordered classes show their mean absolute error" {
    given 'low high' 'mid mid'
    try --classes low,mid,high
    [[ $output =~ mae\ +1\.0000 ]]
}
