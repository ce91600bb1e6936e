#!/usr/bin/env bats
# Logits, the confidence in the predicted label, and coverage. The fractions are from scikit-learn
# and SciPy.
load helpers

logits() {
    given 0,2,1 1,5,6 1,-3,-1 0,4,3 1,1,0.5
}

winners() {
    given true,pred,c a,a,.9 a,b,.9 b,b,.7 b,b,.7 a,b,.6 c,c,.95
}

@test "--logits takes the softmax of --probs, and the logistic function of one score" {
    logits
    try -f 1 --probs 2- --logits --get accuracy,roc_auc,log_loss
    gives '0.8 1 0.408158011556'
    given '1 2' '0 -1' '1 -0.5'
    try --logits --get threshold,recall,brier
    gives '0.5 0.5 0.157998147916'
    given '1 1 2' '0 0 -1' '1 0 -0.5'
    try --logits -f 1,2,3 --get brier
    gives 0.157998147916
}

@test "whole logits are scores, and thresholds are probabilities" {
    given '1 2' '0 0' '1 1'
    try --logits -t 0.8 --get tp,fn
    gives '1 1'
    try --logits --best f1 --get threshold
    gives 0.73105857863
    try --logits -t 2
    refuses 'takes a probability'
}

@test "huge and infinite logits" {
    given 0,inf,1,2 1,inf,inf,0 2,-inf,-inf,-inf 1,1000,1001,-1e308
    try -f 1 --probs 2- --logits --get log_loss
    gives 0.526255289187
    given '1 inf' '0 -inf' '1 -600' '0 -700' '1 36' '0 35'
    try --logits --get roc_auc
    gives 0.888888888889
    is_silent
    given 1,0,-900,-800 2,0,-900,-800 2,0,-900,-800
    try -f 1 --probs 2- --logits --get top_k_accuracy
    gives 0.666666666667
    given '1 50' '0 40'
    try --logits --get roc_auc
    says 'tie at a probability of 1'
}

@test "rows that are not probabilities are ranked only on request" {
    logits
    try -f 1 --probs 2- --get accuracy,roc_auc,macro_roc_auc,top_ece
    gives '0.8 nan nan nan'
    says --logits
    try -f 1 --probs 2- -p coverage
    refuses --logits
    try -f 1 --probs 2- -s --get roc_auc:1
    gives 0.333333333333
}

@test "counts of logits merge with probabilities, and not with raw logits" {
    rows '1 2' '0 -1' | cmx --logits -F counts >logits
    rows '1 .4' | cmx -F counts >probabilities
    rows '1 -2.5' | cmx -F counts >raw
    try --merge logits probabilities --get records,recall
    gives '3 0.5'
    try --merge logits raw
    refuses --logits
}

@test "a probability may be a little over 1" {
    given '1 1.00001' '1 0.8' '0 0.3' '0 0.1'
    try --get threshold,accuracy,brier
    gives '0.5 1 0.035'
    given '1 1.0002' '0 0.1'
    try --get brier
    gives nan
    given '1 1 1.00001' '0 0 1.00001' '1 0 .5'
    try -f 1,2 --top-score 3 --get roc_auc,top_ece
    gives '1 0.166666666667'
}

@test "LIBSVM's first line names the classes" {
    rows '4 1:0.5' '1 1:0.1' '2 1:0.9' '2 1:0.7' >gold
    given 'labels 4 1 2' '4 .8 .1 .1' '1 .1 .7 .2' '2 .1 .3 .6' '4 .5 .1 .4'
    try --truth gold --probs 2- --get accuracy,recall:2
    gives '0.75 0.5'
    is_silent
}

@test "columns named from 1 beside truths from 0 are doubted" {
    given y,p1,p2,p3 '1,.1,.8,.1*3000' '2,.1,.1,.8*3000' 0,.8,.1,.1
    try -f y --probs 2- --get accuracy
    ends_with 2
    says --classes
    try -f y --probs 2- --classes 0,1,2 --get accuracy
    gives 1
}

@test "the winner's confidence is doubted as a score, unless a threshold explains the labels" {
    given '1 1 .9*20' '0 0 .95*20'
    try -f 1,2,3 --get accuracy
    ends_with 2
    says --top-score
    try -f 1,2,3 -s --get accuracy
    gives 1
    given '1 1 .9*20' '0 0 .6*20'
    try -f 1,2,3 --get accuracy
    gives 1
    given 'a a .9*20' 'b b .95*20' 'c b .4*5'
    try -f 1,2,3 -P a --get accuracy
    says --top-score
}

@test "--top-score ranks two classes, however they are spelt, and no more" {
    given '1 1.0 .9' '0 0 .95' '1 0 .6' '0 1 .7'
    try -f 1,2 --top-score 3 --get roc_auc,brier,top_ece
    gives '0.75 0.215625 0.3625'
    given '1 True .9' '0 False .95' '1 False .6' '0 True .7'
    try -f 1,2 --top-score 3 --get roc_auc,brier,top_ece
    gives '0.75 0.215625 0.3625'
    winners
    try --top-score c -P a --get roc_auc
    gives nan
    says 'two classes'
}

@test "coverage falls by confidence, with ties as one point" {
    winners
    try --top-score c -p coverage -F tsv
    gives 'threshold coverage accuracy' '0.95 0.166666666667 1' '0.9 0.5 0.666666666667' \
        '0.7 0.833333333333 0.8' '0.6 1 0.666666666667'
    try --top-score c --ignore c -p coverage -F tsv --bare
    gives '0.9 0.4 0.5' '0.7 0.8 0.75' '0.6 1 0.6'
    try -f true,pred -p coverage
    refuses --top-score
}

@test "--best finds where to abstain" {
    winners
    try --top-score c --best coverage --given 'accuracy>=0.75' --get threshold,coverage,accuracy
    gives '0.7 0.833333333333 0.8'
    try --top-score c --best accuracy --given 'coverage>=0.5' --get threshold
    gives 0.7
    try --top-score c -g true -f true,pred --best coverage --given 'accuracy>=0.75' --get coverage,accuracy
    gives 'a 0.666666666667 0.5' 'b 1 1' 'c 1 1'
    try --top-score c --best coverage --given 'accuracy>1' --get threshold,coverage
    gives 'nan nan'
    says 'no threshold qualifies'
    try --top-score c --best coverage --given 'f1>0.5'
    refuses 'not f1'
    try --top-score c --best f1
    refuses --top-score
}

@test "--probs implies the top score" {
    given 0,.75,.15,.1 1,.75,.15,.1 2,.05,.1,.85 0,.25,.55,.2 1,.3,.55,.15
    try -f 1 --probs 2- --get top_ece,macro_ece
    gives '0.15 0.2'
    try -f 1 --probs 2-
    shows top_ece
    shows top_k_accuracy
    try -f 1 --probs 2- --top-k 3
    [[ $output != *top_k_accuracy* ]]
}

@test "top_ece is the same whether or not the confidences are ranked" {
    generate 200000 'y, s, 1 - s' >input
    rows '0 .7 .3*1000' '1 .9 .1*999' '1 0 1.00001' >>input
    try -f 1 --probs 2- --get top_ece
    gives "$(cmx -f 1 --probs 2- -F counts input | cmx --merge --get top_ece)"
    given '0 .7 .3*300' '1 .69 .31*300'
    try -f 1 --probs 2- --get top_ece
    gives 0.495
}

@test "confidences are the same by every way in" {
    generate 30000 't, p, sprintf("%.3f", s), 1 - s, i % 3, 1 + i % 2' >all
    split -l 11000 all part.
    local fields part
    for fields in '-f 1,2 --top-score 3' '-f 5 --probs 3,4,6 --logits'; do
        read -ra fields <<<"$fields -g 5 -w 6"
        rm -f state
        cmx "${fields[@]}" -j 1 -p coverage --top 20 -F tsv all >whole
        for part in part.*; do
            cmx "${fields[@]}" --state state -F counts "$part" >/dev/null
            cmx "${fields[@]}" -F counts "$part"
        done >shards
        cmx --merge -p coverage --top 20 -F tsv shards | cmp - whole
        cmx --merge -p coverage --top 20 -F tsv state | cmp - whole
        cmx "${fields[@]}" -j 3 -p coverage --top 20 -F tsv all | cmp - whole
        cat part.aa all | cmx "${fields[@]}" --window 30000 -p coverage --top 20 -F tsv | cmp - whole
    done
}

@test "--top-score with --truth" {
    rows a b b >gold
    given 'a .9' 'a .6' 'b .8'
    try --truth gold -f 1 --top-score 2 --get top_ece
    gives 0.3
}

@test "--top-score ranks two classes, however many spellings and missing values come first" {
    rows 'NA NA .5' 'NA NA .5' '1.0 1.0 .9' '1 1 .8' '0 0 .6' '1 0 .7' '0 0 .9' >input
    try -f 1,2 --top-score 3 --get roc_auc,top_ece input
    local ranked=$output
    [[ $ranked == 0.8333* ]]
    cmx -f 1,2 --top-score 3 -F counts input >counts
    try --merge --get roc_auc,top_ece counts
    gives "$ranked"
}

@test "--top-score of three classes has the same calibration with its curve and without" {
    rows 'a a .9' 'b b .85' 'c c .8' 'a b .82' 'c a .3' >input
    try -f 1,2 --top-score 3 --get top_ece input
    [[ $output == 0.17[34]* ]]
    cmx -f 1,2 --top-score 3 -F counts input >counts
    try --merge --get top_ece counts
    [[ $output == 0.17[34]* ]]
}

@test "--top-score ranks the two classes that --ignore leaves" {
    rows 'a a .9' 'b b .8' 'c c .7' 'a b .85' 'b a .6' 'a a .55' 'b b .95' >input
    try -f 1,2 --top-score 3 --ignore c --positive a --get roc_auc input
    [[ $output == 0.6666* ]]
}
