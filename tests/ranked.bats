#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# Ranked labels, and lists that stand for one label.
load helpers

@test "the first of a ranked list is the prediction" {
    printf '{"true":"%s","pred":%s}\n' a '["a","b"]' b '["a","b"]' c '["a","b","c"]' d '["a"]' \
        a '[]' a null >input
    try --top-k 2 --get records,unanswered,accuracy,top_k_accuracy
    gives '6 2 0.1666666667 0.3333333333'
    try --top-k 3 --get top_k_accuracy
    gives 0.5
    cmx -F counts input >saved
    try --merge --top-k 3 --get top_k_accuracy saved
    gives 0.5
}

@test "a truth is found in any spelling, and after --map" {
    given 'true\tpred' '1\t[2, 1.0]' '2\t[3, 4]'
    try --top-k 2 --get top_k_accuracy
    gives 0.5
    try --top-k 2 --map 4=2 --get top_k_accuracy
    gives 1
}

@test "ranked lists pair with a file of truths" {
    rows id,label 1,a 2,b 3,c >gold
    given '{"id":2,"pred":["a","b"]}' '{"id":1,"pred":["a","c"]}'
    try --truth gold --top-k 2 --get records,unanswered,top_k_accuracy
    gives '3 1 0.6666666667'
}

@test "a list of one is its label, and a longer one after those is bad" {
    given '{"true":[1],"pred":[1]}*70' '{"true":[2],"pred":[1]}*30'
    try --get records,accuracy,recall:1
    gives '100 0.7 1'
    rows '{"true":[1],"pred":[1,2]}' >>input
    try --get records
    ends_with 2 && says 'after lists of one'
}

@test "a one-hot truth beside probabilities has exactly one class" {
    given '{"true":[0,1,0],"probs":[0.25,0.5,0.25]}*70' '{"true":[1,0,0],"probs":[0.25,0.5,0.25]}*70'
    try -f true --probs probs --get accuracy,log_loss
    gives '0.5 1.0397207708'
    rows '{"true":[1,1,0],"probs":[0.25,0.5,0.25]}' >>input
    try -f true --probs probs --get records
    ends_with 2 && says 'none or several'
}
