#!/usr/bin/env bats
# Signals, series of reports, windows and files that are replaced.
load helpers

@test "USR1 reports every whole line so far, and goes on" {
    live --get records
    printf 'a a\na b\na' >&5
    send USR1
    await has_lines 1
    printf ' a\n' >&5
    finish
    gives 2 3
}

@test "USR2 reports and resets" {
    live --get records
    rows 'a a*100' >&5
    send USR2
    await has_lines 1
    rows 'a b' >&5
    finish
    gives 100 1
}

@test "INT, TERM and HUP report once, and cmx dies by them" {
    local signal
    for signal in INT TERM HUP; do
        live --get records
        printf 'a a\na b\na hal' >&5
        send "$signal"
        finish
        prints 2
        ends_with $((128 + $(kill -l "$signal")))
    done
}

# ThreadSanitizer holds a signal back until the write returns.
# bats test_tags=interrupts-a-write
@test "a second signal kills it in the middle of a report" {
    mkfifo pipe
    exec 6<>pipe
    live -m -F tsv -o pipe
    # The matrix is more than a pipe holds, and only its first byte is read.
    generate 1000 '"c" i, "c" i' >&5
    send TERM
    read -r -n 1 -t 20 -u 6
    dies_when_interrupted() { send INT 2>/dev/null; has_exited; }
    await dies_when_interrupted
    finish
    ends_with 130
}

@test "a signal is answered in a flood" {
    live --get accuracy
    yes 'a a' >&5 3>&- &
    rows 'a a' >&5
    send USR1
    await has_lines 1
    send TERM
    finish
    prints 1 1
}

@test "a signal that is inherited as ignored stays so" {
    trap '' HUP
    live --get records
    trap - HUP
    send HUP
    rows 'a a' >&5
    finish
    gives 1
}

@test "a closed pipe ends it quietly, and a full disk does not" {
    generate 100000 't, p' >input
    cmx --every 1 input 2>err | head -n 1 >out
    [[ ! -s err ]]
    [[ -w /dev/full ]] || skip 'no /dev/full'
    run -2 sh -c 'cmx input >/dev/full'
    shows 'cannot write'
}

@test "--every N, with no report at the end unless records came since" {
    given 'a a*2' ' ' 'a b*3'
    try --every 2 --get records,accuracy
    gives '2 1' '4 0.5' '5 0.4'
    try --every 5 --get records
    gives 5
    try --every 2 --reset --get accuracy
    gives 1 0 0
}

@test "--every N is exact on large input" {
    generate 250000 't, p' >input
    try --every 100000 --get records
    gives 100000 200000 250000
}

@test "a series has one header, and says when" {
    given 'a a*4'
    try --every 2 -p cells -F csv
    [[ ${lines[0]} == true,pred,count,time && ${#lines[@]} == 3 && ${lines[2]} == a,a,4,20*Z ]]
}

@test "the timer fires on idle input" {
    live --every 20ms --get records
    rows 'a a*3' >&5
    await last_line_is 3
    await has_lines $(($(wc -l <out) + 2))
    finish
    ends_with 0
}

@test "--window N equals a run on the last N records" {
    local size view=(-p 'cells,thresholds' -F tsv)
    generate 30000 'y, s' >input
    for size in 7 8192 20001; do
        cmp <(cmx --window "$size" "${view[@]}" input) <(tail -n "$size" input | cmx "${view[@]}")
    done
    given 'z z*9000' 'a a' 'b a'
    try --window 2 --get classes,accuracy
    gives '2 0.5'
}

@test "each report of --window N equals a run on the N records before it" {
    local end
    generate 21000 'y, sprintf("%.5f", s - 0.25)' >input
    cmx --window 9000 --every 1500 --get roc_auc,average_precision,ks,f1 --best f1 input >got
    for end in $(seq 1500 1500 21000); do
        head -n "$end" input | tail -n 9000 | cmx --get roc_auc,average_precision,ks,f1 --best f1
    done >wanted
    cmp got wanted
}

@test "--window TIME that holds everything changes nothing" {
    local shape options
    generate 30000 'y, s, i % 7, i % 5 / 4, t, p' >input
    for shape in '-f 1,2' '-f 1,2 -g 3' '-f 1,2 -g 3 -w 4' '-f 1,2 --bins 512' '-f 5,6 --top-score 2'; do
        read -ra options <<<"$shape"
        cmp <(cmx "${options[@]}" input) <(
            { head -n 20000 input && sleep 0.3 && tail -n +20001 input; } |
                cmx "${options[@]}" --window 10s
        )
    done
}

@test "--window N keeps class probabilities" {
    generate 20000 'y, 1 - s, s' >input
    local get=(-f 1 --probs 2- --get 'records,accuracy,macro_roc_auc,log_loss')
    try --window 9000 "${get[@]}"
    gives "$(tail -n 9000 input | cmx "${get[@]}")"
}

@test "--window TIME empties" {
    live --window 2s --every 20ms --get records,classes
    rows 'a a*3' >&5
    await last_line_is '3 1'
    await last_line_is '0 0'
    finish
    ends_with 0
}

@test "in a series a failure is noted, and the last report decides" {
    given 'a b*2' 'a a*4'
    try --every 2 --require 'accuracy>0.6' --get records
    gives 2 4 6
    says 'failed: accuracy is 0'
    says 'now holds: accuracy is 0.66'
}

@test "-o replaces a file whole, keeps its mode and links, and leaves nothing else" {
    mkdir to
    echo old >to/real
    chmod 640 to/real
    ln -s real to/link
    given 'a a*3'
    try -o to/link --every 1 --get records
    gives ''
    [[ $(cat to/real) == 3 && -L to/link && $(ls to) == $'link\nreal' ]]
    [[ -n $(find to/real -perm 640) ]]
}

@test "-o never overwrites an input, and writes straight to a FIFO" {
    given 'a a'
    ln input other
    try -o other
    refuses 'would overwrite an input'
    mkfifo pipe
    cat pipe >out 3>&- &
    try -o pipe --get records
    wait $!
    [[ -p pipe && $(cat out) == 1 ]]
}

@test "--watch is a plain series where there is no terminal" {
    given 'a a'
    try --watch --get records
    gives 1
}

@test "--watch redraws in a terminal, and leaves the last report" {
    needs tmux
    mkfifo in
    local tmux=(tmux -S socket -f /dev/null)
    "${tmux[@]}" new-session -d -x 80 -y 12 'cmx --watch --every 50ms -m in; echo "status $?"; cat' 3>&-
    # shellcheck disable=SC2034 # for the teardown
    pid=$("${tmux[@]}" display-message -p '#{pid}')
    on_screen() { "${tmux[@]}" capture-pane -p >out && grep -q "$1" out; }
    exec 5>in
    rows 'a a*3' 'a b' >&5
    await on_screen '^accuracy  0.7500'
    rows 'a b*4' >&5
    await on_screen '^8 records'
    exec 5>&-
    await on_screen 'status 0'
    [[ $(grep -c 'true \\ pred' out) == 1 ]]
}

# alone_then METRICS FIRST ROWS...: the rest comes only once a report has been made without FIRST.
alone_then() {
    live --every 20ms --get "$1"
    rows "$2" >&5
    await grep -q 'wait for the next' err
    last_line_is "$(sed -E 's/records|bad/0/g; s/[a-z_]{3,}/nan/g; s/,/ /g' <<<"$1")"
    rows "${@:3}" >&5
    finish
}

@test "a first line that could be a header or a banner waits for the next" {
    alone_then records,bad,roc_auc 'gt,out' '1,0.9' '0,0.2'
    last_line_is '2 0 1'
    alone_then records,bad 'Loading model' 'a,a*2'
    last_line_is '2 1'
    alone_then records,accuracy 'a b' 'a a'
    last_line_is '2 0.5'
    live --no-header --every 1 --get records
    rows 'a b' >&5
    await last_line_is 1
    finish
}

@test "USR2 starts the count of --every N afresh" {
    live --every 3 --get records
    rows 'a a*2' >&5
    send USR2
    await has_lines 1
    rows 'a a*3' >&5
    finish
    gives 2 3
}

@test "intervals come back when a fractional weight leaves" {
    given 'a a 0.5' 'a a 1' 'b b 1'
    try -w 3 --window 2 --get accuracy_high
    gives 1
    try -w 3 --every 1 --reset --get accuracy_high
    gives nan 1 1
}

@test "a default threshold that moves gets a note" {
    given '1 2.9' '0 -3.2' '1 0.3' '0 0.1'
    try --every 2 --window 2 --get threshold
    says 'changed from 0 to 0.5'
}

@test "USR2 empties a window too, however much has passed through it" {
    live --window 100 --every 9000 --get records,accuracy
    rows '0 1*9000' >&5
    await has_lines 1
    send USR2
    await has_lines 2
    rows '1 1*3' >&5
    finish
    gives '100 0' '100 0' '3 1'
}

@test "a report by records comes though no opening line is right" {
    live --every 150 --get records,accuracy
    rows 'cat dog*150' >&5
    reaches '150 0'
}
