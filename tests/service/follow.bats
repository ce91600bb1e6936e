#!/usr/bin/env bats
# --follow under a steady writer, real logrotate and kills. Each line has a label of its own, so the
# saved counts say of each how often it was counted.
load ../helpers

ENDS=(TERM KILL KILL KILL)

teardown() {
    touch enough
    kill -KILL "${pid:-}" "${writer:-}" "${rotator:-}" 2>/dev/null || true
}

# It keeps the log open, as a server does, until it is asked to reopen it.
write_steadily() {
    local n=0 i
    exec >>log
    while [[ ! -e enough ]]; do
        for ((i = 0; i < 5; i++)); do
            printf '{"label":"n%d","pred":"x"}\n' $((++n))
        done
        sleep 0.002
        if [[ -e reopen ]]; then
            rm reopen
            exec >>log
        fi
    done
    echo $n >written
}

# rotate_steadily DIRECTIVES...
rotate_steadily() {
    printf '%s\n' "$PWD/log {" 'rotate 2000' notifempty missingok "$@" '}' >rotation
    while [[ ! -e enough ]]; do
        sleep 0.2
        logrotate --force --state rotation.state rotation
    done
}

start_cmx() {
    cmx --follow log -f label,pred --state s --every 20ms -F counts -o report 2>>err 3>&- &
    pid=$!
}

# ordeal DIRECTIVES...: ends cmx by KILL or TERM at random moments, with some time between runs.
ordeal() {
    touch log out
    start_cmx
    await test -s report
    export -f write_steadily
    bash -c write_steadily 3>&- & # out of reach of bats' tracing, which would slow it
    writer=$!
    rotate_steadily "$@" 3>&- &
    rotator=$!
    local round
    RANDOM=1
    for ((round = 0; round < ${KILLS:-200}; round++)); do
        sleep "0.$(printf %03d $((RANDOM % 120)))"
        { send "${ENDS[round % 4]}" && wait "$pid"; } 2>/dev/null || true
        ((round % 25)) || sleep 1
        start_cmx
    done
    touch enough
    wait "$writer" "$rotator"
    writer='' rotator=''
    echo '{"label":"last","pred":"x"}' >>log
    await grep -q '^cell % last ' s
    stop_serving || true
    cat log* | tr -d '\0' | sed -n 's/.*"label":"\(n[0-9]*\)".*/\1/p' | sort >kept
    awk '$1 == "cell" && $3 != "last" { for (i = 0; i < $NF; i++) print $3 }' s | sort >counted
    echo "# $round ends and $(find . -name 'log.*' | wc -l) rotations: $(<written) lines written," \
        "$(wc -l <kept) in the files, $(wc -l <counted) counted" >&3
}

@test "with renaming, the lines counted are the lines written" {
    ordeal create postrotate "touch $PWD/reopen" endscript
    cmp kept counted
    (($(wc -l <counted) == $(<written)))
    [[ ! -s err ]] || fail "$(cat err)"
}

@test "with copying and truncating, each line that is kept counts, and none counts twice" {
    ordeal copytruncate
    [[ -z $(uniq -d counted) ]] || fail "counted twice: $(uniq -d counted | head)"
    [[ -z $(comm -23 kept counted) ]] || fail "lost: $(comm -23 kept counted | head)"
    (($(wc -l <kept) > 1000))
    [[ ! -s err ]] || fail "$(cat err)"
}
