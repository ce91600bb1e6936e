#!/usr/bin/env bats
# The figures of sets, spans and ordered classes. Values are scikit-learn's and seqeval's.
load helpers

sets() {
    given true,pred,old,g 'a;b,b;a,a,x' 'a,a;b;c,a,x' 'b;c,b,b;c,y' 'c,c,c,y' ',c,,y' 'a,,a,x'
}

@test "mae goes by value, or by place, or says why it cannot" {
    given '1 1' '2 10' '10 1'
    try --get mae
    gives 5.666666667
    given 'low high' 'mid mid'
    try --classes low,mid,high --get mae
    gives 1
    try --get mae
    gives nan
    says 'mae is undefined without an order'
}

@test "a declared class of sets counts though it never occurs" {
    sets
    try --sets ';' --classes d --get macro_f1,hamming_loss,micro_f1,tn:d
    gives '0.5 0.208333333333 0.666666666667 6'
}

@test "an excluded class leaves every average of sets, and not their accuracy" {
    sets
    try --sets ';' --exclude c --get micro_f1,macro_f1,samples_f1,accuracy,hamming_loss
    gives '0.8 0.8 0.444444444444 0.333333333333 0.277777777778'
}

@test "a label ignored in saved sets is as one ignored in the lines" {
    sets
    local get=accuracy,hamming_loss,samples_f1,macro_f1 wanted
    wanted=$(cmx --sets ';' --ignore c --get $get input)
    cmx --sets ';' -F counts input >saved
    try --merge --ignore c --get $get saved
    gives "$wanted"
}

@test "a set's own 0/0 follows --zero-division" {
    sets
    try --sets ';' --zero-division 1 --get samples_precision,samples_recall,samples_jaccard
    gives '0.722222222222 0.75 0.472222222222'
    try --sets ';' --zero-division nan --get samples_precision,samples_recall
    gives '0.666666666667 0.7'
}

@test "each group of sets has its own figures, over all the classes" {
    sets
    try --sets ';' -g g --get accuracy,hamming_loss,samples_recall
    gives 'x 0.333333333333 0.333333333333 0.666666666667' 'y 0.333333333333 0.222222222222 0.5'
}

@test "a rival's sets are paired alike from a column and from a file" {
    sets
    cut -d, -f1,3 input | sed 1s/old/pred/ >old
    local get=delta_micro_f1_low,delta_samples_f1_p,delta_f1_high:c,drift wanted
    wanted=$(cmx --sets ';' --versus old --get $get input)
    try --sets ';' --against old --get $get
    gives "$wanted"
    try --sets ';' --versus old --get rival_accuracy,only_first,only_second,delta_accuracy_p
    gives '0.833333333333 1 4 0.375'
}

@test "scores of sets are ranked by class and all together" {
    given true_a,true_b,pred_a,pred_b 1,0,.4,.1 0,1,.6,.8 1,1,.9,.2 0,0,.2,.3
    try -f 'true_*,pred_*' --get threshold,roc_auc:a,macro_roc_auc,micro_roc_auc,brier
    gives '0.5 0.75 0.75 0.78125 0.19375'
}

@test "what needs true negatives or one label a side says so" {
    given 'w B-A B-A' 'w B-B O'
    try --spans --get tn:A,macro_specificity,micro_fpr,mcc,hamming_loss
    gives 'nan nan nan nan nan'
    says 'macro_specificity is undefined for spans, which have no true negatives'
    sets
    try --sets ';' --get kappa,balanced_accuracy,wrong_edges
    gives 'nan nan nan'
    says 'kappa is undefined for sets'
}

@test "wrong edges are told from wrong types" {
    given 'w B-A B-A' 'w I-A O' 'w B-B B-A'
    try --spans --get wrong_edges,fn:A,fn:B
    gives '1 1 1'
}

# Wilson's interval of 1000 in 2000 would start at 0.478.
@test "the intervals of spans resample sentences" {
    awk 'BEGIN { for (i = 1; i <= 2000; i++) print "w B-A " (i <= 1000 ? "B-A" : "O") (i % 20 ? "" : "\n") }' >input
    try --spans --get recall:A --require 'recall_low:A>0.38' --require 'recall_low:A<0.42' \
        --require 'accuracy_low>0.38' --require 'accuracy_low<0.42'
    gives 0.5
}

# The rival has half of its 100 sentences wholly wrong, and we have none.
@test "a rival's tokens are resampled as its own" {
    generate 2000 '"B-A B-A " (i <= 1000 ? "B-A" : "O") (i % 20 ? "" : "\n")' >input
    try --spans -f 1,2 --versus 3 --get accuracy,rival_accuracy \
        --require 'rival_accuracy_low>0.38' --require 'rival_accuracy_low<0.42'
    gives '1 0.5'
}

@test "an AUC with few records out of order reaches further down than DeLong's" {
    given '1 .9*24' '0 .6' '1 .5' '0 .1*24'
    try --get roc_auc,roc_auc_high --require 'roc_auc_low<0.93' --require 'roc_auc_low>0.9'
    gives '0.9984 1'
}

@test "the drift of merged scores lies within its bound of the exact one" {
    generate 3000 'y, s, rand()' >input
    try -f 1,2 --versus 3 --get drift_error
    gives 0
    local exact
    exact=$(cmx -f 1,2 --versus 3 --get drift input)
    try -f 1,2 --versus 3 --bins 512 --get drift,drift_error
    awk -v exact="$exact" '{ exit !($2 > 0 && ($1 - exact) ^ 2 <= $2 ^ 2) }' <<<"$output"
}
