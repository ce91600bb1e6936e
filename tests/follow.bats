#!/usr/bin/env bats
# --follow: each line once, through restarts and rotations.
# shellcheck disable=SC2154 # bats' run sets $stderr
load helpers

COUNTED=(--state s --get 'records,tp:a')

# lines FIRST LAST TRUTH: numbered lines of CSV that are all right, so that no two are alike.
lines() {
    awk -v first="$1" -v last="$2" -v label="$3" 'BEGIN { for (i = first; i <= last; i++) print i "," label "," label }'
}

# A file that is written next is newer than these, even by a coarse clock.
tick() {
    touch tick
    await eval 'touch tock; [[ tock -nt tick ]]'
}

begin_log() {
    { echo seq,label,pred && lines 1 200 a; } >log
    serve log "${COUNTED[@]}"
    reaches '200 200'
    tick
}

copy_and_truncate() {
    cp log "$1"
    : >log
    tick
}

@test "names still work after a restart, and a kill loses nothing" {
    rows pred,label 'a,a*10' >log
    serve log --state s --get records,recall:a
    rows 'b,a*10' >>log
    reaches '20 0.5'
    stop_serving KILL
    rows 'b,a*20' >>log
    serve log --state s --get records,recall:a
    reaches '40 0.25'
    stop_serving
    ends_with 143 && is_silent
    try --merge s --get records,recall:a
    gives '40 0.25'
}

@test "the first line after a restart is no header, and is split as before" {
    rows 'x y;x y*3' >log
    serve log --state s --get records,classes
    reaches '3 1'
    stop_serving
    mv log log.1
    rows 'label;pred' >log
    serve log --state s --get records,classes
    reaches '4 3'
}

@test "a log that is not there yet is waited for, and so is its directory" {
    serve logs/log --get records
    mkdir logs
    rows 'a a*3' >logs/log
    reaches 3
    stop_serving
    says 'logs/log is not there yet'
}

@test "half a line is never counted, however long" {
    printf 'seq,label,pred\n1,legit,legit\n%0300000d,legit,le' 2 >log
    serve log --state s --get records,classes
    reaches '1 1'
    stop_serving
    last_line_is '1 1' && says 'log: its last lines are not counted'
    serve log --state s --get records,classes
    echo git >>log
    reaches '2 1'
}

@test "a quoted field that is still open is read again after a restart" {
    printf 'text,label,pred\n"x",a,a\n"one\ntwo\n' >log
    serve log --state s --get records,bad
    reaches '1 0'
    stop_serving
    printf 'three",a,a\n' >>log
    serve log --state s --get records,bad
    reaches '2 0'
}

@test "a renamed file is read for as long as its writer stays" {
    begin_log
    exec 6>>log
    mv log log.1
    { echo seq,label,pred && lines 1 5 b; } >log
    reaches '205 200'
    lines 201 203 a >&6
    reaches '208 203'
    stop_serving
    lines 204 204 a >&6
    serve log "${COUNTED[@]}"
    reaches '209 204'
    stop_serving
    is_silent
}

@test "renames while stopped are all found, and older files are left alone" {
    lines 1 50 a >log.1
    tick
    begin_log
    stop_serving
    lines 201 210 a >>log
    mv log.1 log.3
    mv log log.2
    tick
    { echo seq,label,pred && lines 1 20 b; } >log.1
    lines 1 3 a >log
    serve log "${COUNTED[@]}"
    reaches '233 213'
    stop_serving
    is_silent
}

@test "rotated files go by the name that the first was given, and other logs are not among them" {
    local names
    for names in 'app.csv-20270105 app.csv-20270106' 'app-2027-01-06T09.csv app-2027-01-06T10.csv' \
        'app.2.csv app.1.csv' 'app.csv.2.old app.csv.1.old' 'app-7.csv app-8.csv' 'app.csv.64 app.csv.69' 'first app.csv.1'; do
        rm -f app* s
        lines 1 5 a >app.csv
        serve app.csv -f 2,3 "${COUNTED[@]}"
        reaches '5 5'
        stop_serving
        tick
        mv app.csv "${names% *}"
        lines 6 7 a >>"${names% *}"
        tick
        lines 1 10 b >"${names#* }"
        lines 1 100 b | tee app-2x.csv app.csv.tmp app.9.csv >app2.csv
        lines 8 8 a >app.csv
        serve app.csv -f 2,3 "${COUNTED[@]}"
        reaches '18 8'
        stop_serving
        says 'app.9.csv is not read'
    done
}

@test "a link that moves twice while stopped loses no file, not even one that was empty" {
    lines 1 10 a >log.0001
    ln -s log.0001 log
    serve log -f 2,3 "${COUNTED[@]}"
    : >log.0002
    ln -sfn log.0002 log
    await grep -q '^place [0-9]* 0 0 ' s
    stop_serving
    for number in 2 3 4; do
        tick
        lines "${number}0" "${number}9" a >>"log.000$number"
    done
    ln -sfn log.0004 log
    serve log -f 2,3 "${COUNTED[@]}"
    reaches '40 40'
}

@test "a copy that takes the place of the log, or of a rotated file, is not counted again" {
    begin_log
    { cat log && lines 201 210 a; } >longer
    mv longer log
    reaches '210 210'
    send STOP
    mv log log.tmp
    cp log.tmp log.1
    rm log.tmp
    lines 1 5 b >log
    send CONT
    reaches '215 210'
    lines 6 200 b >>log
    reaches '410 210'
    stop_serving
    mkdir copy
    cp log log.1 s copy
    cd copy
    lines 1 1 a >>log
    serve log "${COUNTED[@]}"
    reaches '411 211'
    stop_serving
    last_line_is '411 211' && is_silent
}

@test "a backup, and an old file that was touched, are no rotations" {
    lines 1 50 b >log.5
    tick
    begin_log
    stop_serving
    touch log.5
    cp log log.20270108
    mv log log.1
    lines 1 5 a >log
    serve log "${COUNTED[@]}"
    reaches '205 205'
    stop_serving
    says 'log.5 is not read' && says 'log.20270108 is not read'
}

@test "the lines with which a program starts up do not settle how its log is read" {
    rows '2027-01-08 10:00:00,123 INFO starting up' '2027-01-08 10:00:00,124 INFO loaded model' >log
    serve log --get records,accuracy,ignored
    rows '2027-01-08 10:00:01,123 INFO label=a pred=a*3' >>log
    reaches '3 1 2'
}

@test "the keys that were chosen hold after a restart" {
    rows '{"label":"a","pred":"a"}*2' >log
    serve log "${COUNTED[@]}"
    reaches '2 2'
    mv log log.1
    rows '{"label":"a","pred":"a"}' >log
    reaches '3 3'
    stop_serving
    rm log.1
    rows '{"label":"a","pred":"a","true":"z"}' >>log
    serve log "${COUNTED[@]}"
    reaches '4 4'
}

@test "with --reset, the next run does not report the last records again" {
    rows 'a a*10' >log
    serve log --state s --every 4 --reset --get records
    stop_serving
    prints 4 4 2
    rows 'a a*5' >>log
    serve log --state s --every 4 --reset --get records
    stop_serving
    prints 4 1
}

@test "a plain run does not count a followed log into its state again" {
    begin_log
    stop_serving
    try log --state s
    refuses '--state s has counted lines of log already'
    run --separate-stderr cmx --state s <log
    refuses '--state s has counted lines of stdin already'
}

@test "a quote that holds many lines up is reported" {
    { rows text,label,pred '"x",a,a' '"torn' && lines 1 1000 a; } >log
    serve log --get records
    await grep -q 'log: a quote is still open' err
}

@test "copy and truncate, while running" {
    begin_log
    send STOP
    lines 201 210 a >>log
    copy_and_truncate log.1
    lines 1 500 b >>log
    send CONT
    reaches '710 210'
    stop_serving
    is_silent
}

@test "copy and truncate twice, while stopped" {
    begin_log
    stop_serving KILL
    lines 201 210 a >>log
    copy_and_truncate log.2
    lines 1 30 b >>log
    copy_and_truncate log.1
    lines 1 500 a >>log
    serve log "${COUNTED[@]}"
    reaches '740 710'
    stop_serving
    is_silent
}

@test "a copy is no rotation until the log is truncated" {
    begin_log
    stop_serving
    lines 201 210 a >>log
    cp log log.1
    lines 211 220 a >>log
    serve log "${COUNTED[@]}"
    reaches '220 220'
    : >log
    lines 1 5 b >>log
    reaches '225 220'
    stop_serving
    is_silent
}

@test "a writer that does not append leaves a hole, which holds no line" {
    exec 6>log
    { echo seq,label,pred && lines 1 20000 a; } >&6
    serve log --state s --get records,bad
    reaches '20000 0'
    tick
    copy_and_truncate log.1
    lines 1 5 b >&6
    reaches '20005 0'
}

@test "a line that a copy cuts in two is left out, with a message" {
    begin_log
    stop_serving
    printf '201,a,' >>log
    copy_and_truncate log.1
    printf 'a\n202,a,a\n' >>log
    serve log --state s --get records,bad
    reaches '201 0'
    stop_serving
    says 'log: rotation cut a line in two'
}

@test "a rotated file that is gone or compressed gets a message, unless it had no more" {
    begin_log
    stop_serving
    mv log log.1
    gzip log.1
    lines 1 5 a >log
    serve log "${COUNTED[@]}"
    reaches '205 205'
    stop_serving
    is_silent
    for command in gzip rm; do
        tick
        lines 1 5 b >>log
        mv log log.2
        $command log.2
        lines "$RANDOM" 40000 a | head -n 1 >log
        serve log "${COUNTED[@]}"
        stop_serving
        says 'log: cannot find the rest of a rotated file'
    done
    last_line_is '207 207'
}

@test "a new file may bring another header, and titles or --skip apply to each" {
    rows 'Run 7' label,pred 'a,b*3' >log
    serve log --state s --get records,support:a,bad
    reaches '3 3 0'
    stop_serving
    mv log log.2
    rows '\0357\0273\0277Run 7' label,pred 'a,b' >log.1
    tick
    rows model,pred,label 'm,b,a*2' >log
    serve log --state s --get records,support:a,bad
    reaches '6 6 0'
    stop_serving

    rows 'made by x' 'a a' >skipped
    serve skipped --skip 1 -f 1,2 --get records,classes
    reaches '1 1'
    mv skipped skipped.1
    rows 'made by y' 'a a' >skipped
    reaches '2 1'
}

@test "--skip counts towards a line's number, and does not apply again after truncation" {
    rows 'made by x' 'a a*300' oops >log
    serve log --skip 1 -f 1,2 --get records,bad
    reaches '300 1'
    tick
    copy_and_truncate log.1
    rows 'b b*2' >>log
    reaches '302 1'
    stop_serving
    says 'log:302: '
}

@test "of rotated files with the same time, the higher number is the older" {
    rows 'a a' >log
    serve log -l -f 1,2 --window 2 --get accuracy,support:d -q
    tick
    send STOP
    mv log log.3
    rows 'b c' >log.2
    rows 'c c' >log.1
    touch -r log.1 log.2
    rows 'd d' >log
    send CONT
    reaches '1 1'
}

@test "the separator is kept when the lines that showed it are compressed" {
    rows 'a;a*3' >log
    serve log --state s --get records
    reaches 3
    stop_serving
    mv log log.1
    gzip log.1
    rows 'a;b\tc*2' >log
    serve log --state s --get records,support:a
    reaches '5 5'
}

@test "without a state, a signal counts the sentence that is still open" {
    rows 'John B-PER B-PER' '' 'New B-LOC B-LOC' 'York I-LOC I-LOC' >log
    serve log --spans --get tp:PER,tp:LOC -q
    stop_serving
    last_line_is '1 1'
}

@test "a bad line has its number in its file, after a restart and after a rotation" {
    begin_log
    stop_serving
    rows '201,a,a' 'oops' >>log
    serve log --state s --get records,bad
    reaches '201 1'
    mv log log.1
    rows seq,label,pred 1,a,a 'again' >log
    reaches '202 2'
    stop_serving
    says 'log:203: ' && says 'log:3: '
}

@test "several logs, each read in its own way, keep their places when one is left out" {
    rows pred,label 'b,a*3' >one
    rows '{"label":"a","pred":"a"}*2' >two
    serve one two -g @file --state s --get records,support:a -F csv
    stop_serving
    rows b,a >>one
    rows '{"label":"a","pred":"a"}' >>two
    serve two -g @file --state s --get records
    stop_serving
    serve two one -g @file --state s --get records
    stop_serving
    try --merge s --get records,support:a,accuracy
    gives 'one 4 4 0' 'two 3 3 1'
}

@test "the place is kept under another spelling of the path, in a moved directory, and by --merge" {
    mkdir old
    (cd old && begin_log && stop_serving)
    mv old new
    rows 'a a' | cmx -F counts | cmx --merge --state new/s >/dev/null
    lines 1 1 a >>new/log
    serve "$PWD/new/../new/log" --state new/s --get records
    reaches 202
}

@test "prose in a log is ignored once" {
    rows 'starting up*100' 'INFO {"label":"a","pred":"a"}' 'idle' >log
    serve log --state s --get records,ignored
    reaches '1 101'
    stop_serving
    rows 'INFO {"label":"a","pred":"b"}' >>log
    serve log --state s --get records,ignored
    reaches '2 101'
}

@test "a sentence is counted whole across a restart" {
    rows 'John B-PER B-PER' 'runs O O' '' 'New B-LOC B-LOC' >log
    serve log --spans --state s --get support:LOC,tp:LOC,support:PER -q
    stop_serving
    rows 'York I-LOC O' '' >>log
    serve log --spans --state s --get support:LOC,tp:LOC,support:PER
    reaches '1 0 1'
}

@test "without a state, a signal reports all that was written, as a plain run would" {
    generate 300000 'y, s' >log
    serve log -t 0.5 --every 100000 --get records,accuracy,brier
    await has_lines 3
    generate 7 'y, s' >>log
    stop_serving
    local followed=$output
    try log -t 0.5 --every 100000 --get records,accuracy,brier
    same_words "$followed" "$output"
}

@test "kills under a writer that rotates lose nothing and count nothing twice" {
    write() {
        local round part
        for ((round = 0; ; round++)); do
            lines $((50 * round)) $((50 * round + 49)) a >>log
            if ((round % 5 == 4)); then
                part=log.$((round / 5 + 1))
                if ((round % 10 == 4)); then mv log "$part"; else copy_and_truncate "$part"; fi
                tick
            fi
            [[ ! -e enough ]] || break
        done
        echo $((50 * round + 50)) >written
    }
    lines 0 0 b >log
    serve log -f 2,3 "${COUNTED[@]}" -q
    stop_serving
    tick
    write 3>&- &
    writer=$!
    local kill
    for ((kill = 0; kill < ${KILLS:-200} / 4 + 3; kill++)); do
        serve log -f 2,3 "${COUNTED[@]}" -q
        stop_serving KILL
        is_silent || break
    done
    touch enough
    wait "$writer"
    is_silent
    serve log -f 2,3 "${COUNTED[@]}"
    reaches "$(($(<written) + 1)) $(<written)"
}

@test "what cannot be followed is refused" {
    rows 'a a' | tee log >log.1
    try --follow
    refuses '--follow takes regular files by name, not stdin'
    try --follow .
    refuses '--follow takes regular files'
    try --follow log ./log
    refuses 'are the same file'
    try --follow new -o new
    refuses 'are the same file'
    try --follow log --state log.1
    refuses 'log.1 is where rotation would put log'
    try --follow log log.1
    refuses 'log.1 is where rotation would put log'
    try --follow log -g @line/10
    refuses '@line cannot be used with --follow'
    printf '[\n{"label":"a","pred":"a"},\n{"label":"a","pred":"a"},\n' >array
    try --follow array --state s
    refuses 'needs one record to a line'
}

@test "a log whose few lines are unclear says why it waits" {
    rows label,pred a,a >log
    serve log -f lable,pred --get records
    await grep -q 'log: waiting for more lines, since so far there is no field "lable"' err
}

@test "comments above the header are counted in the last note" {
    rows '# made today' label,pred a,a >log
    serve log --get records
    stop_serving
    last_line_is 1 && says 'skipped 1 comment line'
}

@test "a rotated file that was missed gets a message, whatever compressed it" {
    local suffix
    for suffix in gz bz2 xz zst lz4 zip Z; do
        rm -f log* s
        begin_log
        stop_serving
        mv log log.2
        echo packed >"log.1.$suffix"
        lines 1 5 b >log
        serve log "${COUNTED[@]}"
        reaches '205 200'
        stop_serving
        says 'log: cannot find the rest of a rotated file'
    done
}

@test "the comments above a header are still counted after another header" {
    rows '# made today' label,pred 'a,a*3' >log
    serve log --get records
    reaches 3
    mv log log.1
    rows pred,label a,a >log
    reaches 4
    stop_serving
    says 'skipped 1 comment line'
}

@test "a byte order mark is dropped from each file of a log that has no header" {
    local line
    for line in 'a a' '{"label":"a","pred":"a"}'; do
        rm -f log*
        rows "$line*2" >log
        serve log --get records,accuracy,bad
        reaches '2 1 0'
        mv log log.1
        rows "\\0357\\0273\\0277$line" >log
        reaches '3 1 0'
        stop_serving
    done
}
