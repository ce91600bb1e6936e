#!/usr/bin/env bats
# Scores: thresholds, ranking, costs and class probabilities.
load helpers

four() {
    given '0 0.1' '0 0.4' '1 0.35' '1 0.8'
}

@test "ranking and probability metrics" {
    four
    try --get roc_auc,average_precision,ks,brier,roc_auc_error
    gives '0.75 0.8333333333 0.5 0.158125 0'
    try --get log_loss,ece
    gives "$(awk 'BEGIN { printf "%.12f", -log(0.9 * 0.6 * 0.35 * 0.8) / 4 }') 0.3375"
}

@test "a score at the threshold is positive" {
    four
    try -t 0.4 --get tp,fp
    gives '1 1'
}

@test "the first fraction may come after any number of whole scores" {
    given '0 0*300000' '1 1*5' '1 0.25' '0 0.75'
    try --get records,tp,fp,fn
    gives '300007 5 1 1'
}

@test "margins get the threshold 0, and other scales none" {
    given '1 2.5' '-1 -1.5' '-1 0.5'
    try --get threshold,fp
    gives '0 1'
    given '1 71.5' '0 12.5'
    try --get threshold,accuracy,roc_auc,brier
    gives 'nan nan 1 nan'
    says '--best'
}

@test "scores need a positive class, and cmx says so before the input ends" {
    live
    rows 'spam 0.9*50' 'ham 0.1*50' >&5
    await_exit
    refuses '-P'
}

@test "a score column named after a class makes it the positive one" {
    given 'label,prob_ham' 'spam,0.1' 'ham,0.9'
    try --get roc_auc
    gives 1
}

@test "missing scores are left out, infinities rank, and words are bad" {
    given '1 inf' '0 -inf' '1 NaN' '0 0.5' '1 oops' '1 0.75'
    try --get records,missing,bad,roc_auc
    ends_with 2
    prints '4 1 1 1'
    says 'stdin:5:'
}

@test "the thresholds view falls, from predicting no positives" {
    four
    try -p thresholds --columns tp,fp -F tsv --bare
    gives 'inf 0 0' '0.8 1 0' '0.4 1 1' '0.35 2 1' '0.1 2 2'
}

@test "--best takes the highest of equally good thresholds, under --given" {
    four
    try --best youden --get threshold
    gives 0.8
    try --best precision --given 'recall>=1' --get threshold
    gives 0.35
    try --best f1 --given 'recall>1' --get threshold
    gives nan
    says 'no threshold qualifies'
}

@test "costs, for scores and for labels" {
    four
    try --cost fp=1,fn=50 --best cost --get threshold,cost
    gives '0.35 1'
    given 'a b*2' 'b a' 'a c' 'c c'
    rows 'true,pred,cost' 'a,b,10' >costs
    try --cost-file costs --get cost,mean_cost
    gives '22 4.4'
}

@test "a printed threshold reproduces its counts, even among merged cells" {
    generate 5000 'y, s' >input
    local threshold tp fp
    cmx --bins 16 -p thresholds --columns tp,fp -F tsv --bare input >table
    while read -r threshold tp fp; do
        try -t "$threshold" --get tp,fp
        gives "$tp $fp"
    done < <(head -n 8 table)
}

@test "-f T,P,S takes the matrix from P and the ranking from S" {
    given '1 0 0.9' '0 0 0.2' '1 1 0.7'
    try -f 1,2,3 --get accuracy,roc_auc
    gives '0.6666666667 1'
}

@test "a column that is never below 0.5 may be a confidence" {
    given 'label,prob' '1,0.9*15' '0,0.8*15'
    try
    ends_with 2
    says confidence
}

@test "--probs gives the likeliest class, top-k and an AUC per class" {
    given 'y,p_a,p_b,p_c' 'a,0.5,0.3,0.2' 'b,0.4,0.4,0.2' 'c,0.5,0.3,0.2' 'c,0.1,0.2,0.7'
    try --probs 2- --get accuracy,top_k_accuracy,roc_auc:b,macro_roc_auc
    gives '0.5 0.75 1 0.8611111111'
    given '0 0.5 0.5' '2 0.1 0.9'
    try -f 1 --probs 2-3 --get records,accuracy
    gives '2 0.5'
    says 'no --probs column'
}

@test "what needs scores is refused for labels" {
    given 'a a' 'a b'
    try -p roc
    refuses 'needs scores'
    try --best f1
    refuses '--best'
}

@test "--probs finds the classes within the names, or says what it assumed" {
    local header
    for header in 'y,P(1),P(0)' 'y,1_prob,0_prob'; do
        given "$header" '1,0.9,0.1' '0,0.2,0.8'
        try --probs 2- --get accuracy
        gives 1
    done
    given 'y,good,poor' '1,0.9,0.1'
    try --probs 2-
    says '"good" as class 0'
}

@test "a JSON line with a class that --probs has not met is bad" {
    given '{"y":"a","p":{"a":0.9,"b":0.1}}*70' '{"y":"a","p":{"a":0.2,"b":0.1,"c":0.7}}*2'
    try --probs p --get records,bad
    ends_with 2
    prints '70 2'
}

@test "fractional weights add up without drift, so full recall is reached" {
    generate 300000 'y, y ? 0.75 : 0.25, 0.1, i' >input
    try -f 1,2 -w 3 -p thresholds --columns fn,predicted -F tsv --bare
    [[ ${lines[2]} == $'0.25\t0\t30000' || ${lines[2]} == $'0.25\t0\t30000.00000000000'* ]]
}

@test "--ignore on counted --probs keeps the matrix right, and leaves the scores undefined" {
    rows y,a,b,c 'a,.8,.1,.1*5' 'b,.1,.8,.1*5' 'b,.1,.1,.8*5' 'c,.1,.1,.8*5' | cmx -f y --probs 2- -F counts >input
    try --merge --ignore c --get ignored,macro_f1,macro_roc_auc,brier,log_loss
    gives '5 0.833333333333 nan nan nan'
    says 'give --ignore when counting'
}

@test "a group's threshold and curve are those of its records alone" {
    generate 300 'y, s, i % 3' >input
    awk '$3 == 1' input >part
    try -f 1,2 -g 3 --best f1 --get threshold,tp,fp,roc_auc
    read -r _ threshold rest <<<"${lines[1]}"
    same_words "$rest" "$(cmx -f 1,2 -t "$threshold" --get tp,fp,roc_auc part)"
    try -f 1,2 -g 3 -p roc -F tsv
    same_words "$(awk '$1 == 1 { print $2, $3, $4 }' <<<"$output")" "$(cmx -f 1,2 -p roc -F tsv --bare part)"
}

@test "beside labels, a line with no score is missing and fails a gate" {
    given '1 1 0.9' '0 0 0.2' '1 0 nan'
    try -f 1,2,3 --get records,missing,accuracy
    gives '2 1 1'
    try -f 1,2,3 --require 'accuracy>=1' --get records
    ends_with 1
    cmx -f 1,2,3 -F counts input >saved
    try --merge --require 'accuracy>=1' --get missing saved
    ends_with 1
    prints 1
}
