#!/usr/bin/env bats
# Formats: labels stay text, and pictures suit where they go.
load helpers

nasty() {
    printf '%b' '"<b>&|*",=1+1\n"t\tn\n\\\\",-1\n"\xff\x1b[2J""",\xfe\n' >input
}

@test "text escapes control bytes, and aligns wide characters" {
    nasty
    try -l -m
    shows '\xff\x1b[2J'
    given 'é 猫' '猫 猫'
    try -m
    shows $'true \\ pred  é  猫  total\né            0   1      1\n猫           0   1      1'
}

@test "tsv escapes tabs, newlines and backslashes, and csv disarms formulas" {
    nasty
    try -l -p cells -F tsv
    shows $'t\\tn\\n\\\\\\\\\t-1\t1'
    try -l -p cells -F csv
    shows "<b>&|*,'=1+1,1"
    shows '",-1,1'
}

@test "json is one valid line for any bytes, with null for undefined" {
    needs jq
    nasty
    try -l -F json
    [[ ${#lines[@]} == 1 ]]
    jq -e '.summary.records == 3 and (.matrix.true | unique | length) == 6' <<<"$output"
    jq -e '.classes | any(.recall == null)' <<<"$output"
}

@test "markup is escaped in markdown, html and svg" {
    local format
    nasty
    for format in markdown html svg; do
        try -l -F "$format"
        ends_with 0
        [[ $output != *'<b>&'* ]]
    done
}

@test "svg is well-formed, and html needs no script and no network" {
    needs xmllint
    nasty
    cmx -l -F svg input | xmllint --noout -
    cmx -p roc,pr,calibration -F svg "$DATA/scores.txt" | xmllint --noout -
    try -F html "$DATA/scores.txt"
    shows '<svg'
    [[ $output != *'<script'* && $output != *'src='* && $output != *'href='* ]]
}

@test "a page opens with its headlines and findings, and says nothing twice" {
    try -F html -g camera --versus old_model "$DATA/animals.csv"
    [[ $output == *'>accuracy<strong>0.8333<'*'>macro_f1<strong>0.8196<'*'is ahead'*'is worse'*'<table>'* ]]
    [[ $(grep -c 'is ahead' <<<"$output") == 1 && $(grep -c 'always answering' <<<"$output") == 1 ]]
    try -F html -p matrix,roc,pr "$DATA/scores.txt"
    same_words "$(grep -o '<svg\|<details\|<table' <<<"$output" | xargs)" \
        "$(rows '<svg <details <table*3' | xargs)"
}

@test "a page keeps the reason for an empty chart in view" {
    given '1 3.5' '0 -2.5'
    try -F html -p calibration
    shows 'calibration needs scores from 0 to 1'
    [[ $output != *'<details'* ]]
}

@test "prometheus passes promtool with any label" {
    needs promtool
    nasty
    cmx -l -F prometheus input | promtool check metrics
    cmx -F prometheus -g camera "$DATA/animals.csv" | promtool check metrics
    cmx -F prometheus -p summary,roc,calibration "$DATA/scores.txt" | promtool check metrics
    cmx -F prometheus -g camera,@line/300 --versus old_model "$DATA/animals.csv" |
        promtool check metrics
}

@test "colour comes only on request when piped" {
    try "$DATA/animals.csv"
    [[ $output != *$'\e'* ]]
    try --color always -m "$DATA/animals.csv"
    shows $'\e['
}

@test "NO_COLOR and TERM=dumb turn a terminal's colour off, unless it is asked for" {
    needs_terminal
    local setting matrix=(cmx -m "$DATA/small/pets.csv")
    "${matrix[@]}" >plain
    on_terminal "${matrix[@]}" >coloured
    grep -q $'\e\\[' coloured
    on_terminal env NO_COLOR= "${matrix[@]}" >out
    cmp coloured out
    for setting in NO_COLOR=1 TERM=dumb; do
        on_terminal env "$setting" "${matrix[@]}" >out
        cmp plain out
        on_terminal env "$setting" "${matrix[@]}" --color always >out
        cmp coloured out
    done
}

@test "plots are Unicode only where the locale is" {
    try -p roc "$DATA/scores.txt"
    shows 'false positive rate'
    run ! grep -q '[^ -~]' <<<"$output"
    locale -a | grep -qi '^C.utf-\?8$' || skip 'no C.UTF-8 locale'
    LC_ALL=C.UTF-8 cmx -p roc "$DATA/scores.txt" | grep -q '[^ -~]'
}

@test "--digits rounds for people and for programs" {
    given 'a a' 'a b*2'
    try -c --columns recall --digits 1 --top 1 --sort support
    shows ' 0.3'$'\n'
    try -c --columns recall --digits 1 -F tsv --bare
    gives 'a 0.3' 'b nan'
}

@test "a figure cuts long labels in the middle, so that they stay apart" {
    given 'the same long start of a label that ends in 1,x' 'the same long start of a label that ends in 2,x'
    try -F svg
    shows '>the same long start... ends in 2<'
}

@test "characters newer than the C library stay whole, and ill-formed UTF-8 does not" {
    local format new=$'\xf0\x9f\xab\xb9\xf0\x9f\xab\xbf' # U+1FAF9 and U+1FAFF
    given "$new \xc0\xaf\xed\xa0\x80\xf4\x90\x80\x80\xe7\x8c"
    for format in text markdown html svg json prometheus; do
        try -m -F "$format"
        shows "$new"
        [[ $output == *xc0*xaf*xed* && $output == *xe7*x8c* ]]
    done
}

@test "-i folds the case of any script, in any locale" {
    local locale
    given 'ÉTÉ été' 'КОТ кот' 'ΟΔΟΣ οδος' 'İz iz' 'ŁĄKA łąka' 'ẞ ß' '𐐀 𐐨' 'A\xff a\xff' 'é e' 'ą ć'
    for locale in C C.UTF-8 tr_TR.UTF-8; do
        run -0 --separate-stderr env LC_ALL=$locale cmx -i --get accuracy,recall:Кот input
        prints '0.8 1'
    done
}

@test "json writes infinity as the largest double" {
    given '1 0.9' '0 -inf'
    try -p roc -F json
    shows '"threshold":1.7976931348623157e+308'
    shows '"threshold":-1.7976931348623157e+308'
}

@test "a heat map of many classes shows a lone confusion in its place" {
    { generate 20000 'i, i' && rows '20000 1'; } >input
    try -l -F svg
    shows '<path stroke="#2171b5" d="M0 249.5h1"/>'
}

@test "a page is headed by the names of its inputs" {
    given 'a a' 'a b' 'b b'
    cp input '<b>.txt'
    try -F html '<b>.txt' -
    shows '<title>cmx: &lt;b&gt;.txt, standard input</title>'
    shows '<h1>&lt;b&gt;.txt, standard input</h1>'
    shows '>6 records, 2 classes</p>'
    try -F html input input input input input
    shows '<h1>input, input, input and 2 more files</h1>'
}

@test "each key is a label that Prometheus accepts, and no two are alike" {
    printf '%s\n' 'a.b,a_b,1x,le,true,pred' 'q,"r""",s,t,a,a' >input
    cmx -g a.b,a_b,1x,le,@file -F prometheus -p groups,cells input >out
    local labels='a_b_="q",a_b="r\"",key_1x="s",le_="t",file="input"'
    grep -Fx "cmx_by_group_records{$labels} 1" out
    grep -Fx "cmx_cells_records{$labels,true=\"a\",pred=\"a\"} 1" out
}

# A month of hours, less two days, in which one hour is all wrong.
hours() {
    awk -v site="${1:-east}" 'BEGIN { for (h = 0; h < 744; h++) if (h < 200 || h >= 248)
        for (i = 0; i < 2; i++) print 1772323200 + h * 3600, site, i, h == 500 ? 1 - i : i }'
}

@test "a trend keeps its width, its gaps and its one bad hour" {
    hours >input
    cmx -f 3,4 -g 1/1h -F svg input >out
    grep -q '^<svg [^>]* width="876"' out
    [[ $(grep -c '^<polyline .* fill="none"' out) == 2 ]]
    grep -q '>2026-03-08<' out
    cmx -f 3,4 -g 1/1h input | sed -n '/^accuracy$/,/interval$/p' >out
    grep -Eq '^ +0 \+ +\*+$' out
    grep -Eq '^ +1 \+\*+ +\*+$' out
    [[ $(awk 'length > 80' out) == '' ]]
}

@test "names in titles and legends stay text" {
    local format name=$'<b>\e[2J'
    hours "$name" >input
    cp "$DATA/scores.txt" "$name"
    for format in text markdown html svg; do
        cmx -f 3,4 -g 1/1d,2 -F "$format" input >out
        cmx "$DATA/scores.txt" --against "$name" -p roc,comparison -F "$format" >>out
        grep -Fq '\x1b[2J' out
        [[ $(<out) != *$'\e'* ]]
        [[ $format == text || $format == markdown || $(<out) != *'<b>'* ]]
    done
}

@test "columns and an order that are not of each class leave the table of classes as it is" {
    given 'b b x*2' 'a b x' 'a a x'
    cmx -f 1,2 -g 3 -F json <input | grep -o '"classes":\[[^]]*]' >usual
    grep -F '{"class":"a","precision":1,"recall":0.5,' usual
    cmx -f 1,2 -g 3 --columns recall:a --sort -recall:a -F json <input | grep -o '"classes":\[[^]]*]' | diff - usual
    cmx -f 1,2 -F counts <input >saved
    try --merge --columns recall:a,accuracy -F csv saved
    shows $'class,precision,recall,f1,support\na,1,0.5,'
}

@test "markdown escapes each mark that GitHub would act on, but no underscore within a word" {
    local mark
    for mark in "\\" '`' '*' '[' ']' '<' '>' '|' '~' '&' '$' '#' '@' _; do
        printf 'a_b,%sc\n' "$mark" >input
        try -l -d , --no-header -p cells -F markdown
        shows "| a_b | \\${mark}c | 1 |"
    done
}
