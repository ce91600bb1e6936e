#!/usr/bin/env bats
# How a rival is counted: joint outcomes, the covariance of two AUCs, drift, and keys in saved counts.
load helpers

FIGURES=delta_roc_auc,delta_roc_auc_p,only_first,only_second,drift

ten_scores() {
    given y,a,b 1,.9,.7 1,.8,.4 1,.6,.8 1,.6,.3 1,.3,.2 0,.6,.5 0,.4,.6 0,.3,.3 0,.2,.4 0,.1,.1
}

@test "rival scores give one answer by every way in" {
    ten_scores
    local wanted='0.26 0.108211224572 3 0 0.402809663355'
    try -f y,a --versus b --get $FIGURES
    gives "$wanted"
    try -f y,a --versus b --window 100 --get $FIGURES
    gives "$wanted"
    try -f y,a --versus b --state state --get $FIGURES
    try --merge state --get $FIGURES
    gives "$wanted"
    try --merge "$DATA/v2/rival.counts" --get $FIGURES
    gives "$wanted"
}

@test "a weight counts as so many paired records" {
    given y,a,b '1,.9,.7*3' '1,.4,.6*2' '0,.5,.8*2' '0,.1,.2*4' 0,.45,.1
    try -f y,a --versus b --get $FIGURES
    local wanted=$output
    given y,a,b,n 1,.9,.7,3 1,.4,.6,2 0,.5,.8,2 0,.1,.2,4 0,.45,.1,1
    try -f y,a --versus b -w n --get $FIGURES
    gives "$wanted"
}

@test "outcomes are joint at a threshold that is given, and at each model's best" {
    ten_scores
    try -f y,a --versus b -t 0.35 --get only_first,only_second
    gives '2 0'
    try -f y,a --versus b --best accuracy --get accuracy,rival_accuracy,only_first,only_second
    gives '0.8 0.7 2 1'
}

@test "past the budget, the sample of pairs depends on no order" {
    generate 36000 'i % 20 == 0, (s = rand()), s + rand() / 9' >input
    cmx -f 1,2 --versus 3 --bins 20000 -F counts input >whole
    split -l 19000 input part.
    for part in part.ab part.aa; do
        cmx -f 1,2 --versus 3 --bins 20000 -F counts "$part"
    done | cmx --merge -F counts >merged
    pairs() { awk -F '\t' '/^pairs/ { n = split($2, w, " "); for (i = 1; i < n; i += 3) print $1, w[i], w[i + 1], w[i + 2] }' "$1" | sort; }
    [[ $(pairs whole | cksum) == "$(pairs merged | cksum)" ]]
    grep -q '^pairs % 0 [1-9]' whole
    grep -q '^pairs % 1 0' whole
}

@test "a record that the rival did not score leaves the outcomes unpaired" {
    given y,a,b 1,.9,.7 1,.8, 1,.2,.6 0,.3,.4 0,.1,.6
    try -f y,a --versus b --get records,rival_records,only_first
    prints '5 4 nan'
}

@test "drift counts labels and scores that have no truth" {
    given y,a,b x,x,x ,x,z
    try -f y,a --versus b --get records,drift
    gives '1 0.557923045284'
    given y,a,b 1,.9,.9 0,.1,.1 ,.9,.1 ,.9,.1
    local window
    for window in '' --window=100; do
        try -f y,a --versus b $window --get records,drift
        gives '2 0.434421311035'
    done
}

@test "the rival shares our positive class and our stray lines" {
    given '1 1 1*12' '0 0 2*12' 'Loading the model'
    try -f 1,2 --versus 3 --skip-bad --get rival_recall,rival_records,only_first
    gives '1 24 12'
}

@test "groups are sorted key by key, and saved counts know their keys" {
    given k,n,y,p b,2,x,x a,10,x,x a,-1.5,x,x a,9,x,x a,,x,x
    cmx -f y,p -g k,n -F counts input >saved
    try --merge saved --get records
    gives 'a -1.5 1' 'a 9 1' 'a 10 1' 'a (none) 1' 'b 2 1'
    cmx -f y,p -g n,k -F counts input >other
    try --merge saved other
    refuses 'different keys'
    try -f y,p -g n,k --state saved
    refuses 'different keys of -g, "k" and "n"'
}

@test "each stretch of time meets the whole of a rival that has no times" {
    rows 'a a' 'b b' | cmx -F counts >saved
    given ts,y,p 2026-03-01,a,a 2026-03-01,b,b 2026-03-02,a,z
    try -f y,p -g ts/1d --against saved --get drift,rival_records
    gives '2026-03-01 0 2' '2026-03-02 1 2'
}

@test "examples tell the records that were fixed from those that were broken" {
    given y,a,b,note x,x,z,mended z,x,z,spoilt x,x,x,same z,z,z,same
    try -f y,a --versus b --examples 1
    shows mended
    shows spoilt
}

@test "models that rank alike have no difference in AUC" {
    given y,a,b 1,.3,.31 0,.4,.41 0,.2,.21 1,.8,.81
    try -f y,a --versus b --get delta_roc_auc,delta_roc_auc_p
    gives '0 1'
}

@test "of the lines that neither model answered, the rival has only those that are our records" {
    given y,p,s,old 1,1,.9,1 0,0,.2,0 1,,.8, 1,,,
    try -f y,p,s --versus old --get records,missing,rival_records,rival_unanswered
    gives '3 1 3 1'
}
