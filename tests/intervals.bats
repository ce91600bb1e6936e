#!/usr/bin/env bats
# Bootstrap intervals, differences, and the names that ask for them. The ends come from 100,000
# multinomial resamples in NumPy.
load helpers

ends() {
    cat <<END
balanced_accuracy   0.7212  0.7782
mcc                 0.5881  0.6667
kappa               0.5862  0.6652
kappa_linear        0.6282  0.7047
kappa_quadratic     0.6643  0.7479
cost                1114    1493
mean_cost           1.013   1.357
tp                  175     225
fp                  82      119
fn                  82      119
tn                  669     731
support             271     329
predicted           271     329
f1                  0.6217  0.7088
fbeta               0.6183  0.7129
youden              0.4834  0.5994
lr_plus             4.404   6.595
lr_minus            0.3197  0.4433
macro_f1            0.708   0.7645
weighted_precision  0.7587  0.8066
micro_recall        0.7473  0.7973
END
}

matrix() {
    given '0 0 500' '0 1 60' '0 2 40' '1 0 50' '1 1 200' '1 2 50' '2 0 10' '2 1 40' '2 2 150'
}

# is_about LOW HIGH: each end is within a tenth of the width.
is_about() {
    ends_with 0
    awk -v low="$1" -v high="$2" '{ most = ((high - low) / 10) ^ 2
        exit !(/^[-0-9.\t]+$/ && ($1 - low) ^ 2 < most && ($2 - high) ^ 2 < most) }' <<<"$output" ||
        fail "$output is not about $1 to $2"
}

@test "simulated intervals cover, and equal models are seldom called different" { cmx-unit coverage; }

@test "intervals agree with a bootstrap of the records" {
    local name low high
    matrix
    while read -r name low high; do
        try -f 1,2 -w 3 -P 1 --beta 2 --cost fp=3,fn=10 --get "${name}_low,${name}_high"
        is_about "$low" "$high"
    done < <(ends)
    given '1 .9 120' '0 .9 30' '1 .6 100' '0 .6 120' '1 .2 50' '0 .2 580'
    try -f 1,2 -w 3 --get average_precision_low,average_precision_high
    is_about 0.5698 0.6802
}

@test "an interval depends neither on the order nor on what else is asked" {
    matrix
    try -f 1,2 -w 3 --get mcc_low
    local first=$output
    sort -r -o input input
    try -f 1,2 -w 3 --get kappa_low,mcc_low
    [[ ${output#*$'\t'} == "$first" ]]
}

@test "a perfect sample proves little" {
    given 'a a*8' 'b b*8'
    try --require 'macro_f1_low<0.85' --require 'macro_f1_low>0.7' --get macro_f1_high
    gives 1
}

@test "classes too rare for an interval" {
    given 'a a*20' 'b b' 'c a' 'd d*2'
    try --get macro_f1_low
    gives nan
    says 'fewer than three records'
}

@test "DeLong's paired test agrees with pROC 1.19.1" {
    generate 120 'i % 3 == 0, i * 37 % 23 + 8 * !(i % 3), i * 37 % 23 + i * 11 % 17 + 7 * !(i % 3)' >input
    try -s -f 1,2 --versus 3 --get delta_roc_auc_low,delta_roc_auc_high,delta_roc_auc_p
    gives '-0.0135478680959776 0.1010478680959775 0.1345135703599045'
}

# Bonett and Price: 5/22 on either side of 1.96 * sqrt((9/22 - (5/22)^2) / 22).
@test "the paired interval of the error rate mirrors that of accuracy" {
    given 'a a b*6' 'a b a' 'b b b*13'
    try -f 1,2 --versus 3 --get delta_accuracy_low,delta_accuracy_high
    gives '-0.022552977556 0.477098432101'
    try -f 1,2 --versus 3 --get delta_error_rate,delta_error_rate_low,delta_error_rate_high
    gives '-0.25 -0.477098432101 0.022552977556'
}

@test "the worst class is the worst in the metric's own direction" {
    given 'a a*6' 'a b*2' 'b b*3' 'b a*3'
    try --get worst_recall,worst_fnr,worst_fp
    gives '0.5 0.5 3'
    try --get worst_support
    refuses support
}

@test "a delta is not failed by a rounding" {
    given 'a a a*7' 'a b a' 'a b b*2'
    try -f 1,2 --versus 3 --require 'delta_accuracy>=-0.1' --get rival_accuracy,delta_accuracy_p
    gives '0.8 1'
}

@test "equal models give a p of 1, even with no interval" {
    given 'a a a*20' 'b b b' 'c a a' 'd d d*2'
    try -f 1,2 --versus 3 --get delta_macro_f1_p,delta_mcc_p,delta_accuracy_p
    gives '1 1 1'
}

@test "only a delta has a p, and a misspelt one gets a suggestion" {
    given 'a a a'
    try -f 1,2 --versus 3 --get macro_f1_p
    refuses f1
    try -f 1,2 --versus 3 --get delta_macro_f1_lw
    refuses delta_macro_f1_low
}

@test "an AUC with one record out of order reaches down to Newcombe's bound" {
    given '1 .9*40' '0 .1*59' '0 .95'
    try --get roc_auc,roc_auc_low
    gives '0.9833333333 0.9291820608'
}
