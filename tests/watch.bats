#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# The screen of --watch, and what a series says about --require.
load helpers

# watching ARGUMENTS: starts --watch on a screen of 80 by 24, or $HEIGHT, that reads descriptor 5.
watching() {
    needs tmux
    [[ -n ${FOLLOWS:-} ]] || mkfifo in
    tmux=(tmux -S socket -f /dev/null)
    "${tmux[@]}" new-session -d -x 80 -y "${HEIGHT:-24}" \
        "cmx --watch $(printf '%q ' "$@") in ${REDIRECT:-}; echo \"status \$?\"; cat" 3>&-
    # shellcheck disable=SC2034 # for the teardown
    pid=$("${tmux[@]}" display-message -p '#{pid}')
    [[ -n ${FOLLOWS:-} ]] || exec 5>in
}

# following ARGUMENTS: the same screen, of the file "in" as it grows.
following() {
    FOLLOWS=1 watching --follow --every 50ms "$@"
}

TIME='[0-9]{2}:[0-9]{2}:[0-9]{2}'

# on_screen PATTERNS...: one look at the screen finds each, but none of those that start with "!".
on_screen() {
    local pattern
    "${tmux[@]}" capture-pane -p >out
    for pattern; do
        if [[ $pattern == '!'* ]]; then
            ! grep -Eq -e "${pattern#!}" out || return
        else
            grep -Eq -e "$pattern" out || return
        fi
    done
}

# The first line is still there, and nothing was cut blindly.
fits() {
    await on_screen "$@" '!more lines'
    head -n 1 out | grep -Eq -e "$1" || fail "$(cat out)"
}

# as_of_the_last LINES ARGUMENTS: a window quotes what a run quotes in which only its lines count.
as_of_the_last() {
    try -e --examples 3 --where "@line>$(($(wc -l <input) - $1))" "${@:2}"
    local wanted
    wanted=$(grep stdin: <<<"$output")
    try -e --examples 3 --window "$@"
    ends_with 0
    same_words "$(grep stdin: <<<"$output")" "$wanted"
}

@test "the headline of a positive class is its recall, with a sparkline and its range" {
    watching -P fraud --every 100 --window 100
    rows 'ok ok*90' 'fraud fraud*10' 'ok ok*90' 'fraud ok*5' 'fraud fraud*5' 'ok ok*90' 'fraud ok*8' \
        'fraud fraud*2' >&5
    fits '^recall +0.2000  #-_  0.20 to 1.00$' '^precision +1.0000  ---$' 'accuracy 0.9200' \
        '^fraud +2 +8 +10$'
}

@test "a narrow range has digits enough to tell its ends apart" {
    watching --get accuracy --every 1000
    rows 'a a*990' 'a b*10' 'a a*996' 'a b*4' >&5
    fits '^accuracy +0.9930  _#  0.990 to 0.993$'
}

@test "the headline follows --get" {
    watching --get mcc,records --every 4
    rows 'a a*2' 'b b*2' >&5
    fits '^mcc +1.0000' '^records +4 ' '!accuracy'
}

@test "the headline follows --against" {
    rows 'a a*4' 'b b*4' | cmx -F counts >old
    watching --against old --every 8
    rows 'a a*3' 'a b' 'b b*3' 'b a' >&5
    fits '^delta_macro_f1 +-0.2500' '^drift +0.0000' 'behind old by 0.2500'
}

@test "a failure is dated, and gives way to its recovery" {
    watching --require 'accuracy>=0.8' --every 4 --window 4
    rows 'a a' 'b b' 'a b*2' >&5
    fits '^accuracy +0.5000  FAILS >=0.8' "^$TIME  --require accuracy>=0.8 failed: accuracy is 0.5000$"
    rows 'a a*2' 'b b*2' >&5
    fits '^accuracy +1.0000  holds >=0.8' "^$TIME  --require accuracy>=0.8 now holds" '!failed'
    rows 'a a' 'b b' 'a b*2' >&5
    await on_screen failed '!now holds'
    exec 5>&-
    await on_screen '^cmx: --require accuracy>=0.8 failed: accuracy is 0.5$' 'status 1'
}

@test "a note goes when it no longer holds, and a bad line after 60 reports" {
    watching -f 1,2 -d , --no-header --every 2 --window 2
    rows a,a ,a oops b,b >&5
    await on_screen "^$TIME  1 left out as missing" "^$TIME  in:3: "
    rows a,a b,b a,a b,b >&5
    await on_screen '!missing' "^$TIME  in:3: "
    rows 'a,a*130' >&5
    await on_screen '^2 records' '!in:3'
}

@test "the screen counts the predictions that wait, and says what it waits for only while it does" {
    following -f label,pred --id id -P a
    fits '^recall +-' '^pending +0' "^$TIME  in is not there yet"
    printf '{"id":%s,"pred":"a"}\n' 1 2 3 >in
    fits '^recall +-' '^pending +3 ' "^$TIME  in: no line has had the field \"label\" yet" '!not there'
    echo '{"id":2,"label":"a"}' >>in
    fits '^recall +1.0000' '^pending +2 ' 'last record at' '!no line has'
}

@test "a series says once what it waits for" {
    echo '{"id":1,"pred":"a"}' >log
    serve log -f label,pred --id id --get pending
    await has_lines 5
    stop_serving
    [[ $(grep -c 'no line has had' err) == 1 ]] || fail "$stderr"
}

@test "the headline keeps its figures and their past while a window is empty" {
    following -t 0.5 --window 1s
    rows '1 0.9' '1 0.2' '0 0.1' >in
    fits '^recall +0.5000' '^roc_auc +1.0000'
    fits '^recall +- +-+$' '^roc_auc +- +-+$' '^0 records' '!set one with -t'
}

@test "messages reach a redirected standard error and the screen both" {
    REDIRECT='2>err' watching --require 'accuracy>=0.8' --every 2
    rows 'a a' 'a b' >&5
    await on_screen "^$TIME  --require accuracy>=0.8 failed"
    await grep -q '^cmx: --require accuracy>=0.8 failed' err
    [[ $(grep -c failed out) == 1 ]]
}

@test "scores fit the screen" {
    watching --every 2000
    generate 2000 'y, s' >&5
    fits '^recall ' '^roc_auc ' 'average_precision 0\.' '^true . pred' 'log_loss 0\.'
}

@test "many classes fit the screen, the worst first" {
    watching --every 3009
    CLASSES=100 generate 3000 '"c" t, "c" p' >&5
    rows 'lost c1*9' >&5
    fits '^accuracy ' '^macro_f1 ' '^[0-9] of 101 classes, the worst by f1' '^lost +' '^macro ' \
        '^lost +c1 +9 ' 'mcc 0\.'
}

@test "a curve fits the screen without its rows" {
    watching --every 2000 -p roc
    generate 2000 'y, s' >&5
    fits '^recall ' '^ROC curve' 'false positive rate' '!fpr'
}

@test "the screen says when the last record came" {
    watching --every 100ms
    await on_screen "^$TIME .* no record yet"
    rows 'a a*3' 'a b' >&5
    await on_screen "^$TIME .* last record at $TIME, [1-9][0-9]*s ago"
}

@test "--examples in a window of records quotes only the lines that are in it" {
    given 'a b*3' 'b a' 'a a' 'a b' 'b b'
    try -e --examples 5 --window 3
    gives '3 records, 2 classes' '' 'true pred count share reverse one_way' 'a b 1 0.5000 0' 'stdin:6: a b'
    CLASSES=3 generate 20000 't, p, y, s, t "+x", p "+x", i % 3' >input
    as_of_the_last 50 -f 1,2
    as_of_the_last 9000 -f 1,2 -g 7
    as_of_the_last 9000 -f 3,4
    as_of_the_last 9000 -f 5,6 --sets +
    as_of_the_last 500 -f 1,2 --versus 7 -p comparison
}

@test "--examples in a window of spans quotes the sentences that are in it" {
    given 'old B-X O' '' 'new B-X O' 'york I-X O' ''
    try --spans -e --examples 5 --window 2
    shows 'stdin:3: new york'
    [[ $output != *old* ]]
}

@test "--examples in a window of time goes with its line" {
    watching -l -e --examples 5 --window 2s --every 100ms
    rows 'a a' 'b b' 'a b' >&5
    await on_screen '^ +in:3: a b$'
    await on_screen '^0 records' '!in:3'
    rows 'a a' 'b a' >&5
    await on_screen '^ +in:5: b a$' '!in:3'
}

@test "sets fit the screen" {
    watching --sets '|' --every 1000
    generate 1000 '"a" t "|b", "a" p "|b"' >&5
    fits '^micro_f1 ' '^micro ' 'hamming_loss 0\.'
}

@test "groups fit the screen, and the worst heads it" {
    watching -f 1,2 -g 3 --require 'recall>=0.2' --every 4005
    generate 4000 'y, s, "g" i % 40' >&5
    rows '1 0.1 poor*4' '0 0.1 poor' >&5
    fits '^recall, worst group +0.0000  FAILS' '^all +4005 ' 'failed in group poor: recall is 0$'
    grep -A 1 '^group ' out | grep -q '^poor '
}

@test "where less is better the highest group heads the screen, and the widest miss is named" {
    watching -l -f 1,2 -g 3 --require 'error_rate<=0.1' --every 16
    rows 'a a w*4' 'a a x*3' 'a b x' 'a a y' 'a b y*3' 'a a z*2' 'a b z*2' >&5
    fits '^error_rate, worst group +0.7500  FAILS' 'failed in group y: error_rate is 0.7500;' 'in 2 more groups'
}

@test "a sparkline that is short of room keeps the latest reports" {
    watching -l --get accuracy --every 1 --window 1
    rows 'a a*58' 'a b*2' >&5
    fits '^accuracy +0.0000  #+__  0.00 to 1.00$'
}

@test "a screen that is too low keeps the headline" {
    HEIGHT=5 watching --every 100
    generate 100 't, p' >&5
    await on_screen '^accuracy ' 'records/s'
    head -n 1 out | grep -q '^accuracy '
}

@test "a series says when a condition starts to fail, when it recovers, and how it ends" {
    given 'a a*2' 'a b*6' 'a a*4' 'a b*4'
    try -l --every 2 --window 2 --require 'accuracy>0.5' --get accuracy -q
    ends_with 1
    [[ $stderr == "cmx: --require accuracy>0.5 failed: accuracy is 0
cmx: --require accuracy>0.5 now holds: accuracy is 1
cmx: --require accuracy>0.5 failed: accuracy is 0
cmx: --require accuracy>0.5 failed: accuracy is 0" ]] || fail "$stderr"
}

@test "a series follows each group's failure by itself" {
    given 'a b x' 'a a y' 'a b x' 'a b y' 'a a x' 'a b y' 'a a x' 'a a y'
    try -l -f 1,2 -g 3 --every 2 --window 2 --require 'accuracy>0.5' --get accuracy -q
    ends_with 0
    [[ $stderr == "cmx: --require accuracy>0.5 failed in group x: accuracy is 0
cmx: --require accuracy>0.5 failed in group y: accuracy is 0
cmx: --require accuracy>0.5 no longer fails in group x
cmx: --require accuracy>0.5 now holds in every group" ]] || fail "$stderr"
}

@test "a report that cannot be fitted says how many of its lines are left out" {
    HEIGHT=12 watching -g 1 -f 2,3 -p cells --every 4
    rows 'x a a*2' 'y b b' 'y b a' >&5
    await on_screen '^true +pred +count$' '!^a +a ' '^\(8 more lines\)$' # of 14
}
