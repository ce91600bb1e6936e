#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# Pairing a --truth file with its predictions by id.
load helpers

# Keeps the header, and puts the other lines in a seeded order.
shuffled() {
    head -n 1 "$1"
    tail -n +2 "$1" | awk 'BEGIN { srand(7) } { printf "%.9f\t%s\n", rand(), $0 }' | sort | cut -f 2-
}

@test "labels, scores and probabilities pair in any order" {
    rows id,label 1,1 2,0 3,1 4,0 >gold
    given id,pred 3,0 1,1 4,0 2,0
    try --truth gold --get records,accuracy
    gives '4 0.75'
    is_silent
    given id,score 3,0.3 1,0.9 4,0.1 2,0.5
    try --truth gold --get roc_auc
    gives 0.75
    given id,0,1 3,0.75,0.25 1,0,1 4,1,0 2,1,0
    try --truth gold --probs 2- --get accuracy,log_loss
    gives '0.75 0.3465735903'
    try --truth <(cat gold) --probs 2- --get accuracy,log_loss
    gives '0.75 0.3465735903'
}

@test "ids are text, in any syntax, and an empty one matches nothing" {
    rows id,label 1,a '"x""y",b' 007,a ,b >gold
    given '{"id":"x\\"y","pred":"b"}' '{"id":1,"pred":"a"}' '{"id":7,"pred":"a"}' '{"id":"","pred":"b"}'
    try --truth gold --get records,accuracy,missing
    gives '4 0.5 2'
    try --truth <(cat gold) --get records,accuracy,missing
    gives '4 0.5 2'
}

@test "a truth with no prediction is wrong, and a prediction with no truth is missing" {
    rows id,label 1,a 2,b 3,a 4,b >gold
    given id,pred 2,b 1,a 9,a
    try --truth gold --get records,accuracy,missing
    gives '4 0.5 1'
    says '2 truths have no prediction, which counts as wrong (such as the id "3")'
    says '1 prediction has no truth, which counts as missing (the id "9")'
}

@test "a truth with no score fails a gate" {
    rows id,label 1,1 2,0 3,1 >gold
    given id,score 2,0.1 1,0.9
    try --truth gold --get records,missing --require 'roc_auc>0.5'
    ends_with 1
    prints '2 1'
    says '1 truth has no score'
}

@test "an id twice is refused by name" {
    rows id,label 1,a k7,b >gold
    given id,pred k7,a k7,b 1,a
    try --truth gold
    refuses 'stdin:3: the id "k7" comes twice'
    try --truth <(cat gold)
    refuses 'the id "k7" comes twice'
    rows id,label 1,a k7,b 1,b >gold
    given id,pred k7,a 1,a
    try --truth gold
    refuses 'gold:4: the id "1" comes twice'
    rows file,label x.png,a y.png,b >gold
    given file,pred y.png,a y.png,b
    try --truth gold
    refuses 'the id "y.png" comes twice'
}

@test "ids that never match are refused, and @line pairs by position" {
    rows id,label 1,a 2,b >gold
    given id,pred x1,a x2,b
    try --truth gold
    refuses 'it has "1" where the predictions have "x1"'
    try --truth gold --id @line --get accuracy
    gives 1
}

@test "--id names the field of both files, or of each" {
    rows row,key,label 1,p,a 2,q,b >gold
    given id,name,pred 1,q,b 2,p,a
    try --truth gold --id key,name --get accuracy
    gives 1
    try --truth gold --id 1 --get accuracy
    gives 0
    try --truth gold --id key
    refuses 'there is no field "key"'
}

@test "ids that pair the records differently make cmx ask" {
    rows index,file,label 0,x.png,a 1,y.png,b >gold
    given index,file,pred 0,y.png,b 1,x.png,a
    try --truth gold
    refuses '--id index or --id file'
    try --truth gold --id file --get accuracy
    gives 1
}

@test "the first line says how the files were paired" {
    rows Id,label 1,a 2,b >gold
    given id,pred 2,b 1,a
    try --truth gold
    [[ ${lines[0]} == *'paired by "Id"' ]]
    try --truth gold --id @line
    [[ ${lines[0]} == *'paired by line' ]]
}

@test "-g and -w name a column of either file" {
    rows id,label,usage,cost 1,a,x,3 2,b,y,1 3,b,y,4 >gold
    given id,pred,host,n 3,a,h,1 1,a,h,3 2,b,k,1
    try --truth gold -g usage -w cost --get accuracy
    gives 'x 1' 'y 0.2'
    try --truth <(cat gold) -g host -w n --get accuracy
    gives 'h 0.75' 'k 1'
    try --truth gold -g usage -w cost --id @line --get accuracy
    gives 'x 1' 'y 0.8'
}

@test "several files of predictions share the truths" {
    rows id,label 1,a 2,b 3,a 4,b >gold
    rows id,pred 4,b 3,b >one
    rows '{"pred":"b","id":2}' '{"pred":"a","id":1}' >two
    try --truth gold --get records,accuracy one two
    gives '4 0.75'
    try --truth <(cat gold) --get records,accuracy one two
    gives '4 0.75'
    try --truth gold one two one
    refuses 'the id "4" comes twice'
}

@test "a bad line takes its partner with it" {
    rows id,label 1,1 2,0 3,1 >gold
    given id,score 3,0.8 2,oops 1,0.9
    try --truth gold -s --skip-bad --get records,bad,missing
    gives '2 1 0'
}

@test "records that wait keep their labels through a reset" {
    rows id,label 1,a 2,b 3,c 4,d >gold
    given id,pred 4,d 3,c 2,x 1,a
    try --truth gold --every 2 --reset --get accuracy
    gives 1 0.5
}

@test "a shuffle changes nothing, with any threads and from pipes" {
    { echo id,label,site && generate 250000 '"k" i "," y "," t'; } >gold
    { echo id,score && generate 250000 '"k" i "," substr(s, 1, 5)'; } >ordered
    shuffled ordered >input
    local get=(-g site --get 'records,roc_auc,accuracy') wanted jobs
    wanted=$(cmx --truth gold "${get[@]}" ordered)
    for jobs in 1 4; do
        try --truth gold -j "$jobs" "${get[@]}"
        gives "$wanted"
    done
    try --truth <(cat gold) "${get[@]}" <(cat input)
    gives "$wanted"
}

@test "sorted files with gaps need little memory, and shuffled ones are told to be sorted" {
    { echo id,label && generate 600000 'i ",a"'; } >gold
    awk 'NR % 1000 != 2' gold >input
    echo 0,a >>input
    try --truth gold --max-memory 4M --get records,accuracy,missing
    gives '600000 0.999 1'
    shuffled gold >input
    try --truth gold --max-memory 4M
    refuses 'sort both files'
}

@test "--examples quotes the predictions' lines" {
    rows id,label 1,a 2,b 3,a >gold
    given id,pred 2,b 1,b
    try --truth <(cat gold) --examples 1
    ends_with 0
    shows 'stdin:3: 1,b'
}

@test "--where names a column of either file, and drops a pair once" {
    rows id,label,usage 1,a,x 2,b,y 3,b,y 4,a,y 5,a,x >gold
    given id,pred,host 3,a,h 1,a,k 4,a,k 2,b,h 5,b,h
    try --truth gold --where usage=y --get records,accuracy,ignored
    gives '3 0.6666666667 2'
    try --truth <(cat gold) --where usage=y --where host=h --get records,accuracy,ignored
    gives '2 0.5 3'
    try --truth gold --id @line --where usage=y --where host=h --get records,accuracy,ignored
    gives '1 0 4'
}

@test "every truth is unanswered if the predictions are only a header" {
    rows id,label 1,a 2,b >gold
    given id,pred
    try --truth gold --get records,unanswered
    ends_with 2
    prints '2 2'
}

@test "an everyday word beside an id is the header of a truth file" {
    rows id,answer q1,A q2,B >gold
    given '{"id":"q2","pred":"B"}' '{"id":"q1","pred":"A"}'
    try --truth gold --get records,accuracy
    gives '2 1'
}

@test "the last report of a series counts the truths that got no score" {
    rows id,label 1,1 2,0 3,1 >gold
    given id,score 1,0.9 2,0.2
    try --truth gold --every 2 --get records,missing
    gives '2 0' '2 1'
}

@test "first columns are ids if one is called so, though their openings share none" {
    { echo filename,label && seq -f f%g.png,a 200 && seq -f f%g.png,b 201 400; } >gold
    { echo id,pred && seq -f f%g.png,b 201 400 && seq -f f%g.png,a 200; } >guess
    try --truth gold guess --get records,accuracy
    gives '400 1'
}

@test "keys may lie in both files where only -f shows their first lines to be headers" {
    rows verdict,shift,w ham,night,2 ham,day,3 >truth
    given model,site ham,x spam,x
    try --truth truth -f verdict,model -g site,shift --get accuracy
    gives 'x day 0' 'x night 1'
    try --truth truth -f verdict,model -g site -w w --get records,accuracy
    gives 'x 5 0.4'
}

@test "a line that ends before an id that was found by its values is bad" {
    generate 30 '"a id" i' >gold
    generate 30 '"a id" 31 - i' >input
    rows b >>input
    try --truth gold -f 1,1 --get records,bad,missing
    ends_with 2 && prints '30 1 0' && says 'stdin:31: too few fields'
}
