# shellcheck disable=SC2154 # bats' run sets $status, $output and $stderr
bats_require_minimum_version 1.5.0

export ROOT=$BATS_TEST_DIRNAME/..
export DATA=$BATS_TEST_DIRNAME/data

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export LC_ALL=C
    unset COLUMNS LINES NO_COLOR CMX_KERNEL
}

teardown() {
    [[ -z ${pid:-} ]] || kill -KILL "$pid" 2>/dev/null || true
    [[ -z ${writer:-} ]] || kill -KILL "$writer" 2>/dev/null || true
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

needs() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# rows 'a a*3' 'a b' prints "a a" three times, and then "a b". Escapes are as for printf.
rows() {
    local row count
    for row; do
        count=1
        [[ $row != *'*'* ]] || count=${row##*'*'}
        ROW=$(printf '%b' "${row%'*'*}") awk -v n="$count" 'BEGIN { while (n--) print ENVIRON["ROW"] }'
    done
}

# given ROWS...: these become the standard input of `try`.
given() {
    rows "$@" >input
}

# generate LINES EXPRESSION: seeded lines. In the awk EXPRESSION, i counts from 1, t is a true class
# out of $CLASSES, p a prediction, y is 0 or 1, and s a score for it.
generate() {
    awk -v lines="$1" -v k="${CLASSES:-10}" 'BEGIN {
        srand(1)
        for (i = 1; i <= lines; i++) {
            t = int(rand() * k); p = rand() < 0.8 ? t : int(rand() * k)
            y = rand() < 0.3; s = sprintf("%.9f", y ? sqrt(rand()) : rand() ^ 2)
            print '"$2"'
        }
    }'
}

# try ARGUMENTS: runs cmx, keeping its output, its messages and its status apart.
try() {
    [[ -e input ]] || : >input
    run --separate-stderr cmx "$@" <input
}

# Spacing is free, and numbers match to 1e-9.
same_words() {
    GOT=$1 WANTED=$2 awk 'BEGIN {
        got = ENVIRON["GOT"]; wanted = ENVIRON["WANTED"]
        gsub(/\n/, " | ", got); gsub(/\n/, " | ", wanted)
        n = split(got, a, " ")
        if (n != split(wanted, b, " ")) exit 1
        for (i = 1; i <= n; i++) {
            if (a[i] "" == b[i] "") continue
            if ((a[i] " " b[i]) !~ /^-?[0-9.]+(e[-+][0-9]+)? -?[0-9]+\.[0-9]+(e[-+][0-9]+)?$/) exit 1
            if ((a[i] - b[i]) ^ 2 > 1e-18 * b[i] ^ 2) exit 1
        }
    }' || fail "got:" "$1" "wanted:" "$2"
}

# prints LINES...: the output is these lines.
prints() {
    same_words "$output" "$(printf '%s\n' "$@")"
}

ends_with() {
    ((status == $1)) || fail "status $status, not $1" "$stderr"
}

# gives LINES...: the same, with status 0.
gives() {
    ends_with 0 && prints "$@"
}

shows() {
    [[ $output == *"$1"* ]] || fail "no '$1' in:" "$output"
}

says() {
    [[ $stderr == *"$1"* ]] || fail "no '$1' in the messages:" "$stderr"
}

is_silent() {
    [[ -z $stderr ]] || fail "unexpected messages:" "$stderr"
}

# refuses TEXT: status 2, no report, and a message with TEXT.
refuses() {
    ends_with 2 && prints "" && says "$1"
}

# await COMMAND...: until it succeeds, for at most 20 seconds.
await() {
    local deadline=$((SECONDS + 20))
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out: $*" "$(cat out err 2>&1)" || return
        sleep 0.01
    done
}

has_lines() {
    (($(wc -l <out) >= $1))
}

last_line_is() {
    same_words "$(tail -n 1 out)" "$1" 2>/dev/null
}

# live ARGUMENTS: starts cmx as $pid, reading descriptor 5 and writing "out" and "err". It opens its
# input only once it catches signals, so they are safe to send from then on.
live() {
    rm -f in
    mkfifo in
    : >out
    set -m
    cmx "$@" in >out 2>err 3>&- &
    pid=$!
    set +m
    exec 5>in
}

# serve ARGUMENTS: starts cmx --follow as $pid, and waits for a report. Unless they say
# otherwise, one comes every few moments.
serve() {
    local every=(--every 20ms)
    [[ $* != *--every* ]] || every=()
    : >out
    cmx --follow "${every[@]}" "$@" >out 2>err 3>&- &
    pid=$!
    await has_lines 1
}

# reaches WORDS: a report comes to be these.
reaches() {
    await last_line_is "$1"
}

# stop_serving [SIGNAL]
stop_serving() {
    send "${1:-TERM}"
    await_exit 2>/dev/null
}

send() {
    kill -"$1" "$pid"
}

has_exited() {
    ! kill -0 "$pid" 2>/dev/null
}

await_exit() {
    await has_exited
    status=0
    wait "$pid" || status=$?
    pid='' output=$(cat out) stderr=$(cat err)
}

finish() {
    exec 5>&-
    await_exit
}

kernels() {
    local kernel
    for kernel in avx512 avx2 sse2 neon portable; do
        if CMX_KERNEL=$kernel cmx --version 2>/dev/null | grep -q "($kernel kernel)"; then
            echo "$kernel"
        fi
    done
}

needs_terminal() {
    [[ $(script --version 2>&1) == *util-linux* ]] || skip "util-linux's script is not installed"
}

# on_terminal COMMAND...: prints what it writes to a terminal of 80 by 24, escape sequences and all.
on_terminal() {
    TERM=xterm-256color SHELL=$BASH \
        script -qec "stty -onlcr cols 80 rows 24 && $(printf '%q ' "$@")" /dev/null </dev/null
}

needs_utf8() {
    [[ $(LC_ALL=C.UTF-8 locale charmap 2>&1) == UTF-8 ]] || skip 'there is no C.UTF-8 locale'
}
