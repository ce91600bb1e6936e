#!/usr/bin/env bats
# JSON documents: arrays, wrapped arrays, keyed objects, columns, and objects over several lines.
load helpers

A='{"label":"a","pred":"a"}' B='{"label":"b","pred":"a"}' C='{"label":"b","pred":"b"}'

SHAPES=(
    "[$A,$B,$C]"
    "\xEF\xBB\xBF[\r\n  $A,\r\n  $B\r\n ,$C\r\n]\r\n"
    "[$A]\n[]\n\xEF\xBB\xBF[$B, $C]"
    '[["a","a"],["b","a"],["b","b"]]'
    '[["pred","true"],["a","a"],["a","b"],["b","b"]]'
    '["a","a"]\n["b", "a"]\n["b","b"]'
    '{"num_labels":2,"log":[{"loss":1}],"out":['"$A,$B,$C"'],"tags":[],"n":{"k":[1]}}'
    '{"columns":["pred","true"],"index":[0,1,2],"data":[["a","a"],["a","b"],["b","b"]]}'
    '{\n "label": "a",\n "pred": "a"\n}\n{\n "label": "b",\n "pred": "a"\n}'"$C"
    "{\"q1\":$A,\"q2\":$B,\"q3\":$C}"
    '{"classes":["a","b"],"y_true":["a","b","b"],"note":{"k":1},"y_pred":["a","a","b"]}'
    '{"y_true":{"0":"a","1":"b","2":"b"},"y_pred":{"0":"a","1":"a","2":"b"}}'
    '[{"x":"}\\"]\\\\","label":"a","pred":"a"},{"x":"},{","label":"b","pred":"a"},{"x":[{}],"label":"b","pred":"b"}]'
)

@test "every shape of document gives the same counts" {
    local shape
    for shape in "${SHAPES[@]}"; do
        printf '%b' "$shape" >input
        try --get records,recall:a,recall:b
        gives '3 1 0.5' || fail "$shape"
    done
}

@test "a document may come a byte at a time" {
    local shape
    for shape in "${SHAPES[@]}"; do
        printf '%b' "$shape" >input
        run cmx --get records,recall:a,recall:b < <(dd bs=1 <input 2>/dev/null)
        gives '3 1 0.5' || fail "$shape"
    done
}

@test "a long array streams in little memory, with any threads, from a file or a pipe" {
    local opening closing
    for opening in '[' '{"model":"m","out":['; do
        closing=${opening:1:1}
        { printf %s "$opening" && yes "$A,$B," | head -n 400000 | tr -d '\n' && echo "$C]${closing:+\}}"; } >input
        try --max-memory 16M -j 3 --get records,recall:a
        gives '800001 1'
        run cmx --max-memory 16M --get records < <(cat input)
        gives 800001
    done
}

@test "long columns and long keyed objects are read whole" {
    { printf '{"labels":[' && generate 400000 'i % 2 ","' && printf '0],"preds":[' &&
        generate 400000 '"1,"' && echo '0]}'; } >input
    try -j 2 --get records,tp,tn
    gives '400001 200000 1'
    try --max-memory 1M
    refuses max-memory
    { echo '{' && generate 50000 '"\"q" i "\":{\"label\":1,\"pred\":" i % 2 "},"' &&
        echo '"z":{"label":0,"pred":0}}'; } >input
    try --get records,tp
    gives '50001 25000'
}

@test "a pair's strings may hold anything, and an inner array gives more fields" {
    printf '%s' '[["a,\"b\"","a,\"b\""],["#c\nd","#c\nd"],["\u00e9","é"],["e",null]]' >input
    try --no-header --get accuracy
    gives 0.75
    echo '[["a,b","a,b"],["c","a,b"]]' >input
    try --no-header --get records,classes,accuracy
    gives '2 2 0.5'
    echo '[[0,[0.9,0.1]],[1,[0.6,0.4]]]' >input
    try -f 1 --probs 2- --get accuracy
    gives 0.5
}

@test "the index of pandas' columns is the id" {
    rows id,label q1,a q2,b q3,b >gold
    given '{"pred":{"q3":"b","q2":"b","q1":"a"},"text":{"q3":"x","q2":"x","q1":"x"}}'
    try --truth gold --get records,accuracy
    gives '3 1'
}

@test "labels keyed by id, or bare in an array, stand on either side of --truth" {
    echo '{"q1":"a","q2":"b","q3":"b"}' >gold
    printf '{\n"q1": "a",\n"q2": "a",\n"q3": "b"\n}' >input
    try --truth gold --get records,recall:b
    gives '3 0.5'
    echo '["a","b","b"]' >gold
    echo '["a","a","b"]' >input
    try --truth gold --get records,recall:b
    gives '3 0.5'
}

@test "a null in an array is a missing record" {
    echo "[$A,null,$B]" >input
    try --get records,missing
    gives '2 1'
}

@test "a record's key is its id" {
    echo "{\"q1\":$A,\"q2\":$B}" >input
    try -g id --get accuracy
    shows q2
}

@test "a cut-off or malformed document is an error, with its place" {
    printf '[%s,\n%s,\n{"lab' "$A" "$B" >input
    try
    refuses 'line 3, offset 53: the JSON document is cut off'
    printf '{"out":[%s,%s]' "$A" "$B" >input
    try
    refuses 'cut off'
    printf '[%s\n%s]' "$A" "$B" >input
    try
    refuses 'line 2, offset 26: malformed JSON'
    printf '{"label":[0,1],\n"pred":[0,' >input
    try
    refuses 'line 2, offset 26: the JSON document is cut off'
    { echo '[' && yes "$A," | head -n 50000; } >input
    try --get records
    ends_with 2
    says 'line 50002'
    says partial
}

@test "a bad record is reported at its line in the document" {
    { echo '[' && yes $'{\n"label":"a",\n"pred":"a"},' | head -n 60000 &&
        printf '{"label":"a",\n"pred":[1]},\n%s]' "$A"; } >input
    try -j 2 --get records,bad
    ends_with 2
    prints '20001 1'
    says 'stdin:60002: '
}

@test "the limits on nesting and on a record's size hold" {
    run --separate-stderr cmx < <(yes '[' | tr -d '\n')
    refuses 'deeper than the limit'
    run --separate-stderr cmx < <(printf '[%s,{"x":"' "$A" && yes | tr -d '\n')
    refuses 'longer than the limit'
}

@test "of two arrays, a path chooses one" {
    echo "{\"dev\":[$A],\"test\":[$B,$C]}" >input
    try
    refuses 'both "dev" and "test" are arrays of records; choose one by paths, as with -f dev.label,dev.pred'
    try -f test.label,test.pred --get records,accuracy
    gives '2 0.5'
}

@test "unequal columns, unequal indexes and a key twice are named" {
    echo '{"label":[0,1,1],"pred":[0,1]}' >input
    try
    refuses 'the columns differ in length'
    echo '{"label":{"0":0,"1":1},"pred":{"1":1,"0":0}}' >input
    try
    refuses 'has the index "1"'
    local twice
    for twice in '{"q":[0],"label":[0],"pred":[0],"q":[1]}' "{\"q\":$A,\"q\":$B}" "{\"q\":[$A],\"q\":[$B]}"; do
        echo "$twice" >input
        try
        refuses 'the key "q" occurs twice'
    done
}

@test "a record with a list in it, or a line that opens with a bracket, is no document" {
    echo "{\"label\":\"a\",\"pred\":\"a\",\"spans\":[$B,$C]}" >input
    try --get records,accuracy
    gives '1 1'
    try -f label,spans.1.pred --get records,accuracy
    gives '1 0'
    given "[INFO] $A" "[INFO] $B"
    try --get records,accuracy
    gives '2 0.5'
    given '[1] [1]' '[0] [1]'
    try --get records,accuracy
    gives '2 0.5'
}

@test "a column may be an object of several models' columns" {
    given '{"labels":[1,0,1,0],"predictions":{"big":[1,0,1,1],"small":[0,1,1,1]}}'
    try -f labels,predictions.small --get accuracy
    gives 0.25
    try
    says '-f labels,predictions.big'
}

@test "the one array two objects deep is unwrapped" {
    given "{\"run\":{\"seed\":1},\"test\":{\"rows\":[$A,$B],\"n\":2},\"z\":1}"
    try --get records,accuracy
    gives '2 0.5'
    given "{\"dev\":{\"rows\":[$A]},\"test\":{\"rows\":[$A,$B]}}"
    try
    says 'both "dev.rows" and "test.rows"'
    try -f test.rows.label,test.rows.pred --get records
    gives 2
}

@test "a bare value among an array's objects is a bad record" {
    given "[$A,7,$B]"
    try
    says 'not a whole JSON object'
}

@test "a pattern of -f finds its members in a document" {
    given '{"7": {"t_a":1,"p_a":1,"t_b":0,"p_b":1}, "8": {"t_a":1,"p_a":1,"t_b":0,"p_b":0}}'
    try -f 't_*,p_*' --get records,accuracy,micro_f1
    gives '2 0.5 0.8'
}

@test "the members of an object of ids may have their keys in any order" {
    echo '{"x": {"label": 0}, "w": {"label": 1}}' >truth
    given '{"w": {"p_0": 0.7, "p_1": 0.3}, "x": {"p_1": 0.1, "p_0": 0.9}}'
    try --truth truth -f label --probs p_0,p_1 --get records,accuracy
    gives '2 0.5'
}
