#!/usr/bin/env bats
# Fields that are found by longer names or by their values, and the command that a refusal suggests.
# shellcheck disable=SC2154 # bats' run sets $stderr
load helpers

# suggests WORDS: the refusal ends in a command that starts with WORDS. That is then run.
suggests() {
    refuses "; try: cmx $1"
    run --separate-stderr bash -c "${stderr##*; try: }" <input
}

@test "a known word counts inside a longer name" {
    given file,pred_label_id,true_label_id,correct x,0,0,True y,0,1,False z,1,1,True
    try --get recall
    gives 0.5
    given text,gold_mood,predictedMood x,a,a y,b,a z,b,b
    try --get records,recall:b
    gives '3 0.5'
    given '{"n":7,"human_label":"b","pred_mood":"a"}' '{"n":8,"human_label":"b","pred_mood":"b"}'
    try --get recall:b
    gives 0.5
    given id,label,fraud_score 1,0,0.1 2,1,0.9
    try --get roc_auc
    gives 1
}

@test "words for the truth and the prediction outrank score, label and class" {
    given essay,true_score,predicted_score x,1,1 y,2,3 z,3,3
    try --get classes,recall:3
    gives '3 1'
    given label,true_label_id,pred_label_id,score cat,0,0,0.9 dog,1,2,0.8 fox,2,2,0.7
    try
    shows 'truth from "true_label_id", predictions from "pred_label_id"'
    given label,pred,pred_before a,a,b
    try --get accuracy
    gives 1
}

@test "a longer name must be the only one, and its values must fit" {
    given label,pred_old,pred_new a,a,b b,b,b
    try
    refuses 'cannot tell'
    given label,prediction_time,out a,0.25,a b,0.5,b
    try --get accuracy
    suggests '-f label,out'
    gives 1
    given label,pred_text,out a,x,a b,y,b
    try
    refuses 'cannot tell'
}

@test "with no header, the last two columns are taken if they alone share labels" {
    generate 20 '"w" i, "NN", "c" i % 2, "c" (i % 4 > 0)' >input
    try --get records,recall:c0,recall:c1
    gives '20 0.5 1'
    generate 19 '"w" i, i % 2, i % 2' >input
    try --get accuracy
    suggests '-f 2,3'
    gives 1
    generate 40 'i % 2, i % 2, i % 2' >input
    try
    refuses 'cannot tell'
    { echo word tag guess && generate 30 '"w" i, "c" i % 2, "c" i % 2'; } >input
    try --get records
    suggests '-H -f 2,3'
    gives 30
}

@test "R's header is one name short" {
    given '"seen" "fitted"' '"1" "a" "a"' '"2" "b" "a"'
    try --get records,accuracy
    gives '2 0.5'
    given 'seen\tfitted' 'r1\t1\t0.75' 'r2\t0\t0.25'
    try --get records,roc_auc
    gives '2 1'
}

@test "the suggested command is quoted, and keeps the other options and the files" {
    rows "n;it's;my out" '1;a;a' '2;b;a' '3;b;b' '4;a;a' >'my file'
    try -d ';' -H --get accuracy 'my file'
    suggests "-f 'it'\\''s,my out' -d ';' -H --get accuracy 'my file'"
    gives 0.75
    given 'label\tx\tout' 'a\tu\ta' 'b\tv\ta'
    try -d $'\t' -Hf label,output --get accuracy
    suggests '-f label,out -d'
    gives 0.5
}

@test "the suggestion finds scores, probabilities and a bare matrix" {
    given n,risk,sick 1,0.2,0 2,0.9,1 3,0.4,0 4,0.7,1
    try --get roc_auc
    suggests '-f sick,risk'
    gives 1
    given k,p0,p1,p2 0,.5,.25,.25 1,.1,.8,.1 2,.1,.1,.8
    try --get accuracy
    suggests '-f k --probs 2-4'
    gives 1
    given '5 1 0' '0 4 0' '0 2 8'
    try --get records
    suggests '--syntax matrix'
    gives 20
}

@test "the suggestion covers a file of truths" {
    rows a b b >gold
    given '{"u":"x","v":"a"}' '{"u":"y","v":"b"}' '{"u":"z","v":"b"}'
    try --truth gold --get accuracy
    suggests '-f 1,v'
    gives 1
    rows '{"u":"x","v":"a"}' '{"u":"y","v":"b"}' '{"u":"z","v":"b"}' '{"u":"w","v":"b"}' >gold
    given a b b b
    try --truth gold --get accuracy
    suggests '-f v,-1'
    gives 1
}

@test "values that follow known names need no flag" {
    given '1 predicted: up true: up' '2 predicted: up true: down' 'done'
    try --positive up --get recall,precision
    gives '1 0.5'
    says 'skipped 1 line'
    given 'x: 1, Predicted Class: up, Actual Class: up' 'x: 2, Predicted Class: up, Actual Class: down'
    try --positive up --get recall,precision
    gives '1 0.5'
    given 'true: a pred: a*2' 'true: sea lion pred: a'
    try
    says 'line 3: the truth and the prediction are not one word each'
}

@test "a comma, a semicolon or a bar ends a value that follows a name" {
    local mark
    for mark in ',' ';' '|'; do
        given "true: a$mark pred: a" "true: b$mark pred: a"
        try -p cells -F tsv --bare
        gives 'a a 1' 'b a 1'
    done
}
