#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# Sets, ranked labels and tags that meet a --truth file or a rival.
load helpers

repeat() {
    awk -v times="$1" -v text="$2" 'BEGIN { while (times--) printf "%s", text }'
}

# Each argument is ID=LIST.
lists() {
    local key=$1 pair
    shift
    for pair; do printf '{"id":%s,"%s":[%s]}\n' "${pair%%=*}" "$key" "${pair#*=}"; done
}

@test "sets pair in any order, and a truth with no prediction has an empty one" {
    lists labels 1=3,4 2= 3=5 4=4,5 >gold
    lists predictions 3=5,3 2= 1=4,3.0 9=3 >ours
    try --truth gold --get records,accuracy,micro_f1,unanswered,missing ours
    gives '4 0.5 0.6666666667 1 1'
    try --truth <(cat gold) --get records,accuracy,micro_f1,unanswered,missing ours
    gives '4 0.5 0.6666666667 1 1'
}

@test "threads look sets up among truths that have all been read" {
    awk 'BEGIN { for (i = 0; i < 70000; i++) print i "\ta|" (i % 7) }' >gold
    awk 'BEGIN { for (i = 70000; i--;) print i "\t" (i % 7) (i % 4 ? "|a" : "") }' >ours
    try --truth gold --id 1 -f 2,2 --sets '|' -j 3 --get records,accuracy,recall:a ours
    gives '70000 0.75 0.75'
}

@test "ranked labels and lists of tags pair by id" {
    rows id,label 1,a 2,b 3,c >gold
    lists pred 2='"a","b"' 1='"a","c"' >ours
    try --truth gold --top-k 2 --get accuracy,top_k_accuracy,unanswered ours
    gives '0.3333333333 0.6666666667 1'
    lists labels 1='"B-a","I-a"' 2='"O"' 3='"O","B-b"' >gold
    lists pred 2='"B-b"' 1='"B-a","I-a"' >ours
    try --truth gold --spans --get records,micro_precision,micro_recall ours
    gives '5 0.5 0.5'
}

@test "tokens take their sentences from either file, but not from both in different places" {
    rows 'w B-a' '' 'w I-a' 'w O' >gold
    given B-a B-a O
    try --truth gold --spans --get support:a,micro_f1
    gives '2 1'
    given B-a B-a '' O
    try --truth gold --spans
    refuses 'sentences end in other places'
}

@test "a rival's sets pair whatever their order and spelling" {
    rows id,true,pred '1,1|2,2|1' '2,3,3' '3,2,1' >ours
    rows id,true,pred '3,2.0,+2' '1,2|1,1' '2,3,3|1' >rival
    try --sets '|' --against rival --get accuracy,rival_accuracy,only_first,only_second ours
    gives '0.6666666667 0.3333333333 2 1'
    rows id,true,pred '3,2,2' '1,2|3,1' '2,3,3' >rival
    try --sets '|' --against rival ours
    refuses 'the id "1" has the truth "2, 3" there, but "1, 2" in the predictions'
}

@test "each model of sets has its own unanswered records" {
    printf '{"label":["a","b"],"pred":%s,"old":%s}\n' '["a"]' '["b"]' null '["a"]' '["a"]' null '[]' null >input
    try -f label,pred --versus old --get unanswered,rival_unanswered,rival_missing,rival_records
    gives '1 2 0 4'
}

@test "sets that cannot be paired give the unpaired result" {
    local get=(--sets '|' --get 'micro_f1,rival_micro_f1,delta_accuracy_p')
    repeat 40 'a|b,a\nb,b\nc,a|c\n' >ours
    repeat 39 'a|b,a|b\nb,c\nc,c\n' >rival
    cmx --sets '|' -F counts rival >saved
    try "${get[@]}" --against rival ours
    gives "$(cmx -q "${get[@]}" --against saved ours)"
    says 'unpaired, since it has another number of records'
}

@test "a rival's tags pair only if its sentences are ours" {
    local get=(--spans --get 'micro_f1,rival_micro_f1,delta_micro_f1_p')
    repeat 40 'w B-a B-a\nw I-a O\n\nw I-a I-a\n\n' >ours
    try "${get[@]}" --against ours ours
    gives '0.5 0.5 1'
    is_silent
    repeat 40 'w B-a B-a\nw I-a O\nw I-a I-a\n\n' >rival
    try --spans --get micro_f1,rival_micro_f1 --against rival ours
    gives '0.5 0'
    says 'unpaired, since its sentences end in other places'
}

@test "a rival's large sets keep their sizes across the slices of a window" {
    local eight='a|b|c|d|e|f|g|h'
    given y,new,old "$eight,a,$eight*8192" "$eight|i|j,a,$eight"
    try --sets '|' -f y,new --versus old --window 2 --get rival_accuracy,rival_samples_recall
    gives '0.5 0.9'
}
