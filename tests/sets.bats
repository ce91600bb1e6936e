#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# Reading sets of labels, in every way that they are written.
load helpers

NUMBERS=records,accuracy,hamming_loss,micro_f1,samples_f1
WANTED='4 0.25 0.3333333333 0.6666666667 0.5416666667'

# pairs TRUTH PREDICTION...: a table with tabs, in which nothing is an escape.
pairs() {
    printf '%s\t%s\n' true pred "$@" >input
}

@test "lists read alike as JSON, Python, numpy and PostgreSQL write them" {
    printf '{"true":%s,"pred":%s}\n' '["a","b"]' '["b","\u0061"]' '["a"]' '["a", "b", "c"]' \
        '["b","c","c"]' '[ "b" ]' '[]' '["c"]' >input
    try --get $NUMBERS
    gives "$WANTED"
    pairs "['a', \"b's\"]" "('b\\'s', 'a')" "('a',)" "{'a', \"b's\", 'c'}" "[\"b's\", 'c']" \
        "[np.str_(\"b's\")]" 'set()' "['c']"
    try --get $NUMBERS
    gives "$WANTED"
    pairs '[1 2]' '[2. 1.]' '[1]' '[ 1  2 30]' "['2' '30']" '[np.int64(2)]' '[]' '[30]'
    try --get $NUMBERS
    gives "$WANTED"
    pairs '{a,"b, c"}' '{"b, c",a}' '{a}' '{a,"b, c",d e}' '{"b, c",d e}' '{"b, c"}' '{NULL}' '{d e}'
    try --get $NUMBERS
    gives "$WANTED"
    given true,pred '"[""a"",""b""]","[""b"",""a""]"\r' '"[""a""]","[""a"",""b"",""c""]"\r' \
        '"[""b"",""c""]","[""b""]"\r' '[],"[""c""]"\r'
    try --get $NUMBERS
    gives "$WANTED"
}

@test "so do joined labels, lists of 0 and 1, and columns" {
    pairs 'a;b' 'b; a;' a 'a;b;c' 'b;c' b '' c
    try --sets ';' --get $NUMBERS
    gives "$WANTED"
    pairs 'a||b' 'b||a' a 'a||b||c|d' 'b||c|d' b '' 'c|d'
    try --sets '||' --get $NUMBERS
    gives "$WANTED"
    pairs '[1,1,0]' '[1,1,0]' '[1,0,0]' '[1,1,1]' '[0,1,1]' '[0,1,0]' '[0,0,0]' '[0,0,1]'
    try --get $NUMBERS
    gives "$WANTED"
    given t_a,t_b,t_c,p_a,p_b,p_c 1,1,0,true,TRUE,false 1.0,0.0,0,1,1,1 0,1,1,0,1,0 0,0,0,0,0,1
    try -f 't_*,p_*' --get $NUMBERS
    gives "$WANTED"
}

@test "an empty set is a record, and null is missing" {
    given true,pred a,a , '"",b'
    try --sets ';' --get records,accuracy
    gives '3 0.6666666667'
    given id,true,pred 1,a,b ,, 2,,
    try --sets ';' --get records,accuracy
    gives '2 0.5'
    given '{"true":["a"],"pred":["a"]}' '{"true":[],"pred":[]}' '{"true":null,"pred":["a"]}' \
        '{"pred":["a"]}' '{"true":["a"],"pred":null}'
    try --get records,missing,unanswered,accuracy
    gives '3 2 1 0.6666666667'
    given '{"true":"a;b","pred":"a"}' '{"true":"","pred":""}' '{"true":null,"pred":"a"}'
    try --sets ';' --get records,missing
    gives '2 1'
}

@test "an ill-formed list is a bad line with its cause" {
    local case
    for case in "['a'|never closed" "['a]|a quote in a list" "['a',,'b']|out of place" \
        "[['a']]|where a label should be" "['a', ...]|shortened" 'a|not a list'; do
        given 'true\tpred' "['a', 'b']\t['a']*70" "['a']\t${case%|*}"
        try --get records
        ends_with 2 && says "${case#*|}"
    done
    given t_a,t_b,p_a,p_b '1,1,0,1*70' 1,2,0,1
    try -f 't_*,p_*' --get records
    ends_with 2 && says 'other than 0 or 1'
    given 'true\tpred' '[1,1,0]\t[0,1,0]*70' '[1,1,0]\t[0,1]'
    try --get records
    ends_with 2 && says 'number of classes'
}

@test "headers, comments and blank lines among sets are no records" {
    given true,pred 'a;b,a*70' true,pred '# some words' '' 'b,b'
    try --sets ';' --get records,classes
    gives '71 2'
    given 'true\tpred' "['a', 'b']\t['a']*70" 'true\tpred' '# some\twords' '# more' '' '[b]\t[b]'
    try --get records,classes
    gives '71 2'
}

@test "--map, --ignore and folding apply to each label" {
    pairs 'a;x' 'b;a' 'c;A' a
    try --sets ';' --map x=b --get accuracy
    gives 0.5
    try --sets ';' --map x=b --ignore c --ignore-case --get records,accuracy,classes
    gives '2 1 2'
    pairs '1;1.0;2' '+1;2'
    try --sets ';' --get accuracy,support:1
    gives '1 1'
}

@test "scores predict a set at the threshold, and each logit stands alone" {
    given t_a,t_b,p_a,p_b 1,1,0.5,0.75 0,1,0.25,0.375 1,0,0.75,
    try -f 't_*,p_*' --get records,missing,accuracy
    gives '2 1 0.5'
    try -f 't_*,p_*' -t 0.3 --get accuracy
    gives 1
    given t_a,t_b,p_a,p_b 1,1,2.5,0.5 0,0,-1.5,-3.5
    try -f 't_*,p_*' --logits --get accuracy
    gives 1
}

@test "a lone object of lists is one record under --sets" {
    given '{"true":["a","b"],"pred":["b","a"]}'
    try --sets , --get records,accuracy
    gives '1 1'
}

@test "what is recalled equals what is judged, in every kernel" {
    local kernel wanted
    CLASSES=300 generate 6000 'sprintf("a%d;b%d%s\ta%d;b%d", t, i % 70, y ? ";c,d" : "", p, i % 71)' >joined
    sed 's/;/||/g' joined >input
    wanted=$(cmx --sets '||' --no-header --get $NUMBERS,macro_f1 input)
    sed -E "s/([^;	]+)/'\1'/g; s/([^	]+)/[\1]/g; s/;/, /g" joined >listed
    for kernel in $(kernels); do
        same_words "$(CMX_KERNEL=$kernel cmx --sets ';' --no-header --get $NUMBERS,macro_f1 joined)" "$wanted"
        same_words "$(CMX_KERNEL=$kernel cmx --no-header --get $NUMBERS,macro_f1 listed)" "$wanted"
    done
}

@test "a window keeps the last sets" {
    given true,pred 'a;b,b*5' 'a;b,b;a*3'
    try --sets ';' --window 4 --get records,accuracy
    gives '4 0.75'
}

@test "a header of scores may repeat beside a file of true sets" {
    rows id,ham,spam 1,1,0 2,1,1 >truth
    given id,ham,spam 1,0.9,0.1 id,ham,spam 2,0.2,0.8
    try --truth truth --get records,bad,micro_recall
    gives '2 0 0.6666666667'
}
