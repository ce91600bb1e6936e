#!/usr/bin/env bats
# Labels: the matrix, the metrics, and what spellings mean.
load helpers

animals() {
    given 'cat cat*5' 'cat dog*3' 'dog dog*6' 'dog cat' 'bird bird*2' 'bird cat*2' 'dog bird'
}

@test "the matrix has truths as rows, and three normalisations" {
    given 'a a*3' 'a b' 'b a*2' 'b b*2'
    try -m -F tsv --bare
    gives 'a 3 1' 'b 2 2'
    try -n -F tsv --bare
    gives 'a 0.75 0.25' 'b 0.5 0.5'
    try --normalise pred -F tsv --bare
    gives 'a 0.6 0.3333333333' 'b 0.4 0.6666666667'
    try --normalize all -F tsv --bare
    gives 'a 0.375 0.125' 'b 0.25 0.25'
}

@test "whole-input metrics and averages" {
    animals
    try --get records,classes,accuracy,baseline,balanced_accuracy,macro_f1,weighted_recall,micro_f1
    gives '20 3 0.65 0.4 0.625 0.634103641457 0.65 0.65'
    try --get mcc,kappa
    gives "$(awk 'BEGIN { printf "%.12f %.12f", 112 / sqrt(256 * 246), 112 / 252 }')"
}

@test "per-class metrics, by name or of the positive class" {
    try --get tp,fp,fn,tn,precision,recall:legit,lr_plus,jaccard,fbeta --beta 2 -P fraud "$DATA/fraud.txt"
    gives '40 5 10 945 0.8888888889 0.9947368421 152.0 0.7272727273 0.8163265306'
}

@test "a bare per-class metric needs a positive class" {
    animals
    try --get recall
    ends_with 2
    says '-P'
}

@test "0/0 is undefined, and averages take it as --zero-division says" {
    given 'a a' 'b a'
    try --get precision:b,mcc,macro_precision
    gives 'nan nan 0.25'
    try --get macro_precision --zero-division 1
    gives 0.75
    try --get macro_precision --zero-division nan
    gives 0.5
}

@test "MCC does not overflow on large counts" {
    given '1 1 4000000000000' '0 0 4000000000000' '0 1 1000000000000' '1 0 1000000000001'
    try -f 1,2 -w 3 --get records,mcc
    gives '10000000000001 0.6'
}

@test "spellings of numbers and booleans fold, and others stay" {
    given '1 1.0' '+1 1.000000000000000000e+00' '007 7' '1e3 1000'
    try -p cells -F tsv --bare
    gives '1 1 2' '007 7 1' '1e3 1000 1'
    try --literal --get accuracy
    gives 0
    given 'True 1' 'FALSE 0' 'true 0'
    try --get classes,tp,fn
    gives '2 1 1'
}

@test "case matters unless -i, and a note says so" {
    given 'cat Cat' 'dog dog'
    try --get accuracy
    gives 0.5
    says '-i'
    try -i --get accuracy
    gives 1
}

@test "no truth is missing, and no prediction is an error" {
    given 'a,a' ',a' 'b,' 'b,b'
    try --get records,missing,classes,accuracy
    gives '3 1 2 0.6666666667'
    try -p cells -F tsv --bare
    gives 'a a 1' 'b b 1' 'b (none) 1'
}

@test "NA is missing among numbers, and a label among words" {
    given '1 1' 'NA 0' '0 NA' '0 0'
    try -p cells -F tsv --bare
    gives '0 0 1' '0 (none) 1' '1 1 1'
    given 'EU EU' 'NA NA'
    try --get records,classes
    gives '2 2'
}

@test "classes come in natural order, or as --classes says" {
    given 'c10 c10' 'c2 c2' 'c1 c2'
    try -c --columns support -F tsv --bare
    gives 'c1 1' 'c2 1' 'c10 1'
    try -c --columns support -F tsv --bare --classes 'c10,"x,y"'
    gives 'c10 1' 'x,y 0' 'c1 1' 'c2 1'
}

@test "--exclude leaves a class out of averages, and --ignore drops its records" {
    given 'O O*6' 'O PER' 'PER PER*2' 'PER O'
    try --exclude O --get records,macro_precision
    gives '10 0.6666666667'
    try --ignore O --get records,ignored,macro_precision
    gives '3 7 1'
    try --ignore O -m -F tsv --bare
    gives 'O 0 0' 'PER 1 2'
}

@test "--sort puts the worst first, and --top cuts" {
    animals
    try -c --columns recall --sort recall --top 2 -F tsv --bare
    gives 'bird 0.5' 'cat 0.625'
    try -c --columns recall --sort -recall --top 1 -F tsv --bare
    gives 'dog 0.75'
}

@test "above 30 classes the default report shows the worst instead of the matrix" {
    CLASSES=40 generate 4000 't, p' >input
    try
    shows 'the worst 10 of 40 classes'
    [[ $output != *'true \ pred'* ]]
}

@test "a stray line is counted as bad, unless -l vouches for it" {
    given 'Loading model' 'a a*12' 'b b*12'
    try --get bad,macro_f1
    ends_with 2
    prints '1 1'
    says 'Loading model'
    try -l --get bad,macro_f1
    gives '0 0.5'
    try --skip-bad --get bad
    gives 1
}

@test "columns that share no label, ids, and scores that come first are doubted" {
    given 'spam LABEL_1*15' 'ham LABEL_0*15'
    try
    ends_with 2
    says 'no label is both true and predicted'
    generate 200 '"id" i, p' >input
    try
    ends_with 2
    says 'ids'
    generate 200 's, y' >input
    try
    ends_with 2
    says '-f 2,1'
}

@test "empty input is a report of 0 records" {
    try --get records,accuracy
    gives '0 nan'
    says 'no records'
    try -q
    shows '0 records'
    is_silent
}

@test "weights count as repeats, and bad ones make the line bad" {
    rows 'a a*3' 'a b' | sort | uniq -c >input
    try -w 1 --get records,accuracy
    gives '4 0.75'
    given 'a a 0.5' 'a b -1' 'a b x' 'a b 1.5'
    try -f 1,2 -w 3 --get records,bad,accuracy,accuracy_low
    ends_with 2
    prints '2 2 0.25 nan'
}

@test "-g gives a result for each group, in natural order" {
    given 'm10 a a' 'm2 a b' 'm2 b b'
    try -g 1 --get records,accuracy
    gives 'm2 2 0.5' 'm10 1 1'
    try -g 1 -p cells -F tsv
    gives 'group true pred count' 'm2 a b 1' 'm2 b b 1' 'm10 a a 1'
    try -g 1 --columns accuracy --bare
    gives 'm2 0.5000' 'm10 1.0000' 'all 0.6667' 'mean 0.7500' 'sd 0.3536'
}

@test "one odd answer does not make NA a class" {
    given '1 1' '0 0' 'NA 1' '0 refused'
    try --get records,missing
    gives '3 1'
}

@test "rounded scores that come first are doubted" {
    generate 300 'sprintf("%.2f", s), y' >input
    try
    ends_with 2
    says '-f 2,1'
}

@test "a header that comes twice gets a note" {
    given 'human model*2' 'a a*150' 'b b*150'
    try
    ends_with 0
    says '"human" with "model"'
}

@test "labels and groups are kept apart from the words of cmx" {
    given 'a,a' 'a,' 'a,(none)*2' "a,'(none)'*3"
    try -p cells -F tsv --bare
    gives "a ''(none)'' 3" "a '(none)' 2" 'a a 1' 'a (none) 1'
    given 'a,a,' 'a,a,(none)*2' 'a,a,all*3'
    try -f 1,2 -g 3 --get records
    gives '(none) 1' "'(none)' 2" 'all 3'
    try -f 1,2 -g 3
    shows "'all'"
    given 'total total' 'macro macro'
    try -m
    shows "'total'"
    try -c
    shows "'macro'"
    try -m -F tsv --bare
    gives 'macro 1 0' 'total 0 1'
}

@test "a class that an option names but that is never seen gets a note" {
    given 'a a' 'b b' 'c c'
    try --classes a,x,b,y --ignore c --ignore z --get records
    says '--classes: never seen: "x", "y"'
    says '--ignore: no truth is "z"'
    try --classes a,x --exclude x -p groups -f 1,2 -g 1 --columns recall:w
    says '--exclude: there is no class "x"'
    says 'recall:w: there is no such class'
    rows 'a u 2' 'v b 3' >costs
    try --cost-file costs
    says '"u", "v"'
    try --classes a,b,c --ignore c --exclude b --get recall:a
    is_silent
}
