#!/usr/bin/env bats
# How tags become spans: schemes, sentences, bad lines, other files and live input.
load helpers

RATES=micro_precision,micro_recall

# tagged 'B-X I-X' 'B-X O': one sentence, a token a line, from its true and its predicted tags.
tagged() {
    awk -v a="$1" -v b="$2" 'BEGIN {
        n = split(a, t); split(b, p)
        for (i = 1; i <= n; i++) print "w" i, t[i], p[i]
        print ""
    }'
}

@test "a span is right only with its type and both edges" {
    tagged 'B-X I-X O B-Y O B-X I-X O B-Y' 'B-X I-X O B-X O B-X O B-Y O' >input
    try --spans --get "records,accuracy,$RATES,wrong_edges"
    gives '9 0.555555555556 0.25 0.25 1'
}

@test "a stray I- starts a span, but not strictly" {
    tagged 'B-X I-X O B-Y' 'I-X I-X O B-Y' >input
    try --spans --get $RATES
    gives '1 1'
    try --spans=strict --get $RATES
    gives '1 0.5'
}

@test "IOBES and BILOU need a span's last tag only strictly" {
    local change
    for change in s/x/x/ 's/E-/L-/g;s/S-/U-/g'; do
        tagged 'B-X E-X O B-X E-X S-Y S-Y' 'B-X I-X O B-X E-X S-Y S-Y' | sed "$change" >input
        try --spans --get $RATES
        gives '1 1'
        try --spans=strict --get $RATES
        gives '1 0.75'
    done
}

@test "strict spans in two schemes are an error" {
    tagged 'B-X I-X' 'B-X E-X' >input
    try --spans=strict --get accuracy
    ends_with 2
    says 'needs one scheme'
    given 'w B-X B-X*40000' '' 'w S-X S-X'
    try --spans=strict --get accuracy
    ends_with 2
}

@test "each true span has wrong edges once, and only beside a span that counts" {
    tagged 'B-X B-X B-X O B-X I-X I-X' 'B-X I-X I-X O B-X B-X B-X' >input
    try --spans --get wrong_edges
    gives 4
    tagged 'S-X S-X O S-X S-X' 'B-X I-X O B-X E-X' >input
    try --spans=strict --get wrong_edges
    gives 2
}

@test "a tag splits at its first hyphen, and its type is folded" {
    tagged 'B-a-b I-a-b B-1 I-1 B-x' 'B-a-b I-a-b B-1.0 I-+1 b-X' >input
    try --spans --ignore-case --get support:a-b,micro_f1,accuracy
    gives '1 1 1'
}

@test "blank lines, -DOCSTART-, groups and files end sentences" {
    given '-DOCSTART- O O' 'w B-X B-X' '' 'w I-X I-X' '-DOCSTART- -X- -X- O' 'w I-X I-X' -DOCSTART- 'w I-X I-X'
    try --spans --get records,support:X
    gives '4 4'
    given 'w I-X I-X*2'
    try --spans --get support:X input input
    gives 2
    given 'a B-X B-X' 'a I-X I-X' 'b I-X O'
    try --spans -g 1 --get support:X,micro_recall
    shows $'a\t1\t1'
    shows $'b\t1\t0'
}

@test "quotes and hashes are words" {
    given 'w B-X B-X' '" I-X I-X' '# I-X I-X' '" O O' 'w O O'
    try --spans --get records,support:X
    gives '5 1'
}

@test "--ignore drops tokens before spans are formed" {
    tagged '-100 B-X -100 I-X B-Y' 'B-Y B-X O I-X O' >input
    try --spans --ignore=-100 --get "records,$RATES"
    gives '3 1 0.5'
    try --spans --ignore=-100 --ignore Y --get "records,$RATES"
    gives '2 1 1'
}

@test "a tag with no prefix is a bad line that names it" {
    given 'w B-X B-X*3' 'w NOUN O' 'w O O'
    try --spans --get records
    ends_with 2
    prints 4
    says 'stdin:4: a tag is neither O nor like B-PER'
    says NOUN
}

@test "a list is a sentence, which is bad as a whole" {
    given '{"true":["B-X","I-X"],"pred":["B-X","O"]}' '{"true":["I-X"],"pred":["I-X"]}' \
        '{"true":["B-X","O"],"pred":["B-X"]}' '{"true":["B-X","O"],"pred":["B-X","VERB"]}'
    try --spans --skip-bad --get "records,$RATES"
    gives '3 0.5 0.5'
    says 'stdin:3: the lists of tags differ in length'
    says VERB
}

@test "a weight is the sentence's" {
    given '3 B-X B-X' '3 I-X I-X' '' '1 B-X O'
    try --spans -w 1 --get support:X,micro_recall
    gives '4 0.75'
    given '3 B-X B-X' '2 I-X I-X'
    try --spans -w 1 --get support:X
    ends_with 2
    says 'stdin:2: the weight differs'
}

@test "--truth pairs tokens by position, and their sentences must agree" {
    rows 'a B-X' 'b I-X' '' 'c I-X' >truth
    given 'a B-X' 'b O' '' 'c B-X'
    try --spans --truth truth --get $RATES
    gives '0.5 0.5'
    given 'a B-X' '' 'b O' 'c B-X'
    try --spans --truth truth --get $RATES
    refuses 'sentences end in other places'
    rows 'a B-X' '' 'b I-X' 'c NOUN' >truth
    try --spans --truth truth --get $RATES
    says 'truth:4: a tag'
}

@test "--truth pairs lists by id" {
    rows '{"id":1,"true":["B-X","I-X"]}' '{"id":2,"true":["B-X"]}' '{"id":3,"true":["B-X","O"]}' >truth
    given '{"id":2,"pred":["B-X"]}' '{"id":1,"pred":["B-X","O"]}'
    try --spans --truth truth --get "records,$RATES"
    gives '5 0.5 0.333333333333'
}

@test "a rival's tags make spans of their own" {
    given 'a B-X B-X B-X' 'b I-X I-X O' '' 'c B-Y O B-Y' 'd B-Y B-Y B-Y'
    try --spans -f 2,3 --versus 4 --get micro_f1,rival_micro_f1
    gives '0.8 0.666666666667'
    cut -d ' ' -f 1,2,4 input >rival
    try --spans -f 2,3 --against rival --get micro_f1,rival_micro_f1
    gives '0.8 0.666666666667'
}

@test "examples quote the sentence, or the start of a long one" {
    { tagged 'B-X O' 'B-X O' && tagged 'O B-X I-X' 'O B-X O' && rows 'long B-Y O*200'; } >input
    try --spans --examples 1
    shows 'stdin:4: w1 w2 w3'
    shows 'stdin:8: long long'
}

@test "no breaks, and a span with no end, need no memory" {
    given 'w I-X I-X*600000'
    try --spans --max-memory 16M --get records,support:X,micro_f1
    gives '600000 1 1'
    given 'w B-X I-X*600000'
    try --spans --max-memory 16M --get support:X,wrong_edges
    gives '600000 600000'
}

@test "a report neither splits nor loses the open sentence" {
    live --spans --every 2 --reset --get records,support:X
    rows 'w B-X B-X' 'w I-X I-X' '' 'w B-Y B-Y' 'w B-X B-X' 'w I-X I-X' >&5
    await has_lines 1
    send USR2
    await has_lines 2
    rows 'w I-X I-X' >&5
    finish
    ends_with 0
    last_line_is '4 1'
}

@test "a signal that ends the run counts the open sentence" {
    live --spans --get records,support:X
    rows 'w B-X B-X' 'w I-X I-X' >&5
    send TERM
    finish
    prints '2 1'
}

@test "a window keeps spans whole across its slices" {
    generate 30000 'i % 3 ? "w I-X I-X" : "w I-X I-X\n"' >input
    try --spans --window 9000 --get records,support:X,micro_f1
    gives '9000 3000 1'
}

@test "shards with no header do not merge with one whose header puts the prediction first" {
    rows 'word pred gold' 'w B-X B-Y' | cmx --spans -F counts >first
    rows 'w B-X B-Y' | cmx --spans -F counts >second
    try --merge first second
    refuses 'the usual order'
}

@test "a token may hold a blank" {
    given 'in O O' 'New York B-X B-X' 'now O B-X' '. O O'
    try --spans --get records,micro_precision
    gives '4 0.5'
}
