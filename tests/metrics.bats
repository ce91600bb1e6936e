#!/usr/bin/env bats
# A known value for every metric and interval. None was taken from cmx: they come from scikit-learn
# 1.2.1, SciPy 1.10.1 (binomtest, its Wilson intervals, ks_2samp) and the definitions (DeLong's
# interval, ece, the costs and the plain counts).
load helpers

# Each line is a case, a metric, its value, and its interval unless intervals.bats has that.
table() {
    cat <<END
input     records                    6
input     missing                    3
input     bad                        1
input     ignored                    4
input     pending                    0
input     classes                    2
input     unanswered                 0

whole     accuracy                   0.631578947368   0.410395331648   0.808504872549
whole     error_rate                 0.368421052632   0.191495127451   0.589604668352
whole     baseline                   0.526315789474   0.317078092451   0.726701948388
whole     baseline_p                 0.246619839171
whole     balanced_accuracy          0.644444444444
whole     mcc                        0.419910742811
whole     kappa                      0.4140969163
whole     kappa_linear               0.412371134021
whole     kappa_quadratic            0.410501193317

cost      cost                       32
cost      mean_cost                  1.88235294118

class     tp                         4
class     fp                         3
class     fn                         2
class     tn                         10
class     support                    6
class     predicted                  7
class     prevalence                 0.315789473684   0.153643790878   0.539895923247
class     precision                  0.571428571429   0.250458364528   0.841780144749
class     recall                     0.666666666667   0.299993315138   0.903228588894
class     specificity                0.769230769231   0.497436240533   0.918204712815
class     npv                        0.833333333333   0.551969137747   0.953034857816
class     fpr                        0.230769230769   0.081795287185   0.502563759467
class     fnr                        0.333333333333   0.0967714111058  0.700006684862
class     fdr                        0.428571428571   0.158219855251   0.749541635472
class     jaccard                    0.444444444444   0.188778521098   0.733348706505
class     f1                         0.615384615385
class     fbeta                      0.645161290323
class     youden                     0.435897435897
class     lr_plus                    2.88888888889
class     lr_minus                   0.433333333333

averages  recall:cat                 0.6              0.312673769734   0.831819670294
averages  macro_precision            0.660714285714
averages  macro_recall               0.633333333333
averages  macro_f1                   0.641025641026
averages  macro_jaccard              0.472222222222
averages  weighted_precision         0.683035714286
averages  weighted_recall            0.625
averages  weighted_f1                0.647435897436
averages  weighted_jaccard           0.479166666667
averages  micro_precision            0.666666666667
averages  micro_recall               0.625
averages  micro_f1                   0.645161290323
averages  micro_jaccard              0.47619047619

scores    threshold                  0.5
scores    accuracy                   0.647058823529   0.491669440531   0.776536737966
scores    roc_auc                    0.764285714286   0.608131199819   0.920440228752
scores    average_precision          0.712049062049
scores    ks                         0.371428571429
scores    brier                      0.205258823529
scores    log_loss                   0.58322039849
scores    ece                        0.144705882353
scores    roc_auc_error              0
scores    average_precision_error    0

probs     top_k_accuracy             0.894736842105   0.686059172889   0.970641439701
probs     top_ece                    0.130526315789
probs     coverage                   1                0.831820775947   1
probs     brier                      0.436421052632
probs     log_loss                   0.759652857848
probs     roc_auc:cat                0.805555555556   0.607129305142   1
probs     ks:dog                     0.525641025641
probs     ece:cat                    0.152105263158
probs     macro_roc_auc              0.83823005698
probs     macro_average_precision    0.744216487942
probs     weighted_roc_auc           0.817321749888
probs     weighted_average_precision 0.768765496629

versus    versus_accuracy            0.421052631579   0.231418912825   0.637240964657
versus    only_first                 6
versus    only_second                2
versus    mcnemar_p                  0.2890625
versus    drift                      0
END
}

# agrees CASE ARGUMENTS: cmx prints each value of CASE.
agrees() {
    local case name value low high ran=0 wrong=()
    cp "$DATA"/small/* .
    while read -r case name value low high; do
        [[ $case == "$1" ]] || continue
        local metric=${name%%:*} names=$name
        local class=${name#"$metric"}
        [[ -z $low ]] || names+=,${metric}_low$class,${metric}_high$class
        try --get "$names" "${@:2}"
        gives "$value $low $high" || wrong+=("$names")
        ran=$((ran + 1))
    done < <(table)
    ((ran)) || fail "the table has no case $1"
    ((${#wrong[@]} == 0)) || fail "wrong: ${wrong[*]}"
}

@test "what became of each line" {
    given 'a,a*4' 'b,a*2' ',a*3' 'a,b,b' 'z,a*4'
    agrees input --ignore z --skip-bad
}

@test "metrics of the whole matrix" {
    agrees whole --classes cat,dog,fox pets.csv
}

@test "the cost of 4 false positives and 2 false negatives" {
    agrees cost --cost fp=3,fn=10 alarms.csv
}

@test "one class against the rest" {
    agrees class -P dog --beta 2 pets.csv
}

@test "a named class, and averages that leave one out" {
    agrees averages --exclude fox pets.csv
}

@test "scores with ties, at 80% confidence" {
    agrees scores --confidence 0.8 alarms.csv
}

@test "class probabilities" {
    agrees probs -f true --probs 5-7 pets.csv
}

@test "two models" {
    agrees versus --versus old pets.csv
}

# The 150 lines behind these counts have a roc_auc of 0.76508 and an average_precision of 0.57422.
@test "the bounds cover the true values of merged scores" {
    try --merge --get roc_auc,roc_auc_error,average_precision,average_precision_error "$DATA/v2/splits.counts"
    ends_with 0
    awk '{ exit !(($1 - 0.76508) ^ 2 <= $2 ^ 2 && ($3 - 0.57422) ^ 2 <= $4 ^ 2 && $2 + $4 < 0.4) }' <<<"$output"
}

@test "every listed metric has a known value, and so has its interval" {
    local name fields unknown=()
    try --list-metrics
    ends_with 0
    shows accuracy
    while read -r name _; do
        ! grep -qE -- "(--get |,)$name(,| |$)" "$ROOT/tests/task_metrics.bats" ||
            table | grep -q " $name " || continue
        fields=3
        ! cmx --get "${name}_low" "$DATA/small/alarms.csv" >out 2>err ||
            grep -qE "^$name |--get ${name}_low" "$ROOT/tests/intervals.bats" || fields=5
        table | awk -v name="$name" -v n="$fields" '$2 == name && NF == n { found = 1 } END { exit !found }' ||
            unknown+=("$name")
    done <<<"$output"
    ((${#unknown[@]} == 0)) || fail "no known value for: ${unknown[*]}"
}

@test "weighted kappas need numbers, or every class named" {
    given 'low low' 'mid low' 'high mid' 'high high'
    try --get kappa_quadratic
    gives nan
    says --classes
    try --get kappa_linear --classes low,mid
    gives nan
    try --get kappa_linear,kappa_quadratic --classes low,mid,high
    gives '0.5 0.692307692308'
    given '1 1' '2 1' '10 2' '10 10'
    try --get kappa_linear,kappa_quadratic
    gives '0.5 0.692307692308'
    try --get kappa_linear --classes 10
    gives nan
}

@test "the interval of 0/0 is 0 to 1" {
    given '0 0*30'
    try -P 1 --get recall,recall_low,recall_high
    gives 'nan 0 1'
    given '0 0.2' '0 0.3'
    try --get roc_auc,roc_auc_low,roc_auc_high
    gives 'nan 0 1'
}

# Each side's placements become 1 1 1 1 0 0, whose mean has the variance 1/27.
@test "a perfect ranking has an interval of some width" {
    given '1 .7' '1 .9' '0 .2' '0 .1'
    try --get roc_auc,roc_auc_low,roc_auc_high
    gives '1 0.466565369 1'
}

@test "what is undefined for a reason says so" {
    given '1 2.5' '0 -3.5'
    try --get brier
    says 'brier is undefined unless every score is from 0 to 1'
    given 'a a 0.5' 'a b 1'
    try -f 1,2 -w 3 --get accuracy_low,baseline_p
    says 'accuracy_low is undefined with weights that are not whole'
    says 'baseline_p is undefined with weights that are not whole'
    given '1 1' '0 0'
    try --get lr_plus
    says 'no false positives'
}

@test "brier and log_loss of one class are the same by every route" {
    given 0,0,.1,.9 0,0,.2,.8
    for route in '-f 1,3' '-f 1,2,3' '-f 1 --probs 4,3 --classes 0,1'; do
        read -ra words <<<"$route"
        try "${words[@]}" --get brier,log_loss
        gives '0.025 0.164252033486'
    done
}
