#!/usr/bin/env bats
# Output: files, descriptors and terminals get what is meant for them, and nothing else.
load helpers

needs_namespaces() {
    unshare -Urpfm true 2>/dev/null || skip 'unshare is not allowed'
}

# ESC, the C1 control CSI, and a right-to-left override.
CONTROLS=$'\e]0;\xc2\x9b\xe2\x80\xae'
VISIBLE='\x1b]0;\xc2\x9b\xe2\x80\xae'

has_no_controls() {
    run ! grep -aE $'\e\\]|\xc2\x9b|\xe2\x80\xae' "$1"
}

@test "a message shows the controls in a file's name" {
    try "a$CONTROLS"$'\nb'
    refuses "a$VISIBLE\\nb: No such file"
}

@test "no format sends a control to a terminal" {
    needs_terminal
    local words
    rows "1,1,g$CONTROLS" "x$CONTROLS,1,g$CONTROLS" >"f$CONTROLS"
    for words in '-F tsv' '-F csv' '-F prometheus' '-F counts' '-F markdown' '-F html' '-F svg' '-F json' \
        '-m -c' '--examples 1' '--examples 1 -F json' '--get records' '--get records --watch' --watch; do
        # shellcheck disable=SC2086 # the words are to be split
        on_terminal cmx -d , -l -f 1,2 -g 3 $words "f$CONTROLS" >out
        grep -q ']0;' out || fail "$words" "$(cat -v out)"
        has_no_controls out
    done
    rows "x$CONTROLS,0.9" y,0.1 >scores
    on_terminal cmx -d , -P "x$CONTROLS" -p roc,pr,calibration,summary scores >out
    has_no_controls out
}

@test "piped tsv keeps controls, and json spells them" {
    given "x$CONTROLS,y"
    try -d , -p cells -F tsv
    shows "x$CONTROLS"
    try -d , -p cells -F json
    shows '"x\u001b]0;\u009b\u202e"'
}

@test "UTF-8 stays whole with no locale files" {
    needs_namespaces
    [[ -d /usr/lib/locale ]] || skip 'the locales are elsewhere'
    local format
    given 'É猫 é猫'
    for format in text json prometheus html; do
        run -0 unshare -Urm sh -c "mount -t tmpfs none /usr/lib/locale && cmx -i -c -F $format input"
        shows 'é猫'
        [[ $output != *É* ]]
    done
}

@test "-o keeps a file's mode, owner and group" {
    given 'a a'
    touch report
    chmod 640 report
    chown 12:34 report 2>/dev/null || skip 'only root can give a file away'
    try --get records -o report
    [[ $(cat report) == 1 && $(find report -user 12 -group 34 -perm 640) ]]
}

@test "-o writes through links, even to a file that is not there yet" {
    given 'a a'
    mkdir links reports
    ln -s ../reports/today links/latest
    ln -s links/latest report
    try --get records -o report
    [[ -L report && -L links/latest && $(cat reports/today) == 1 ]]
    ln -s loop loop
    try -o loop
    refuses 'cannot write to loop'
}

@test "-o appends to a descriptor's file" {
    given 'a a'
    echo old >log
    # shellcheck disable=SC2129 # each appends by another descriptor
    cmx --get records -o /dev/stderr input 2>>log
    cmx --get records -o /dev/fd/7 input input 7>>log
    cmx --get records -o /dev/stdout input input input >>log
    same_words "$(cat log)" $'old\n1\n2\n3'
    try -o /dev/fd/77
    refuses 'cannot write to /dev/fd/77'
}

@test "--state syncs its directory after the rename" {
    needs strace
    strace -o trace true || skip 'tracing is not allowed'
    given 'a a'
    mkdir saved
    strace -y -o trace cmx --state saved/s input >out 2>err || true
    sed -n '/^rename/,$p' trace | grep -q '^fsync(.*/saved>)'
}

@test "closed descriptors take no file's place, and are errors when used" {
    given 'a a'
    cmx --state s input >out
    rows 'a a' b >bad
    run -2 sh -c 'cmx --strict --state s <bad 2>&-'
    try --merge s --get records
    gives 1
    run -2 sh -c 'cmx input >&-'
    shows 'cannot write to standard output'
    run -2 sh -c 'cmx <&-'
    run -0 sh -c 'cmx -o /dev/null input >&-'
}

@test "output that does not block is waited for" {
    needs perl
    CLASSES=600 generate 20000 't, p' >input
    cmx -m -F tsv input >wanted
    # shellcheck disable=SC2016 # for perl
    local slowly='while (sysread STDIN, $_, 512) { print }'
    local unblocked='use Fcntl; fcntl STDOUT, F_SETFL, O_NONBLOCK; exec @ARGV'
    perl -e "$unblocked" cmx -m -F tsv input | perl -e "$slowly" >out
    cmp wanted out
    generate 3000 '"a", i % 2 ? "b" : "a"' >input
    perl -e "$unblocked" cmx -ql --every 1 --reset --require 'accuracy>0' -o /dev/null input 2>&1 |
        (sleep 0.2 && cat) >out
    [[ $(grep -c '^cmx: --require accuracy>0 failed: accuracy is 0$' out) == 1500 ]]
    [[ $(grep -c '^cmx: --require accuracy>0 now holds: accuracy is 1$' out) == 1500 ]]
}

@test "as process 1, TERM gives its usual status" {
    [[ -z ${EMULATOR:-} ]] || skip 'the emulator would be process 1'
    needs_namespaces
    needs pgrep
    local words
    mkfifo in
    for words in '--get records' --merge; do
        # shellcheck disable=SC2086 # the words are to be split
        unshare -Urpf --kill-child cmx $words in >out 2>err 3>&- &
        pid=$!
        exec 5>in
        kill -TERM "$(pgrep -P "$pid")"
        await_exit
        exec 5>&-
        ends_with 143
    done
}

@test "-o does not overwrite the file of --map" {
    echo a=b >map
    given 'a a'
    try --map map -o map
    refuses 'would overwrite an input'
    [[ $(<map) == a=b ]]
}
