#!/usr/bin/env bats
# Saved counts: --merge and --state.
load helpers

# merges_like_one_run 'OPTIONS FOR COUNTING' OPTIONS FOR THE REPORT
merges_like_one_run() {
    local counting part
    read -ra counting <<<"$1"
    shift
    rm -f part.*
    split -l 700 input part.
    : >part.empty
    for part in part.*; do
        cmx -q -F counts "${counting[@]}" "$part"
    done | sort >shuffled
    split -l 40 shuffled piece.
    for part in piece.*; do
        cmx --merge -F counts "$part"
    done >tree
    rm piece.*
    try --merge tree "$@"
    gives "$(cmx -q "${counting[@]}" "$@" input)"
}

@test "labels, groups, weights and a second model merge, in any order and in a tree" {
    generate 3000 '"g" i % 3 "\tc " t "\tc " p "\t" i % 7 / 2 "\tc " i % 10' >input
    merges_like_one_run '-f 2,3 -g 1 -w 4 --versus 5' -p cells,summary -F tsv
}

@test "scores merge, also with a shard of whole numbers" {
    { rows '0 0*800' && generate 3000 'y, s'; } >input
    merges_like_one_run '--bins 64' -p thresholds,summary -F tsv
}

@test "class probabilities merge" {
    generate 3000 'y, 1 - s, s' >input
    merges_like_one_run '-f 1 --probs 2-' -p classes,summary -F tsv
}

@test "counts saved in version 1 still open" {
    try --merge --skip-bad -p groups --columns records,missing,accuracy,only_first -F tsv --bare "$DATA/v1/labels.counts"
    gives 'day 15 1 0.8 3' 'night 24 0 0.7916666666666666 4'
    try --merge --get records,threshold,tp,fp,brier "$DATA/v1/scores.counts"
    gives '60 0.3 10 6 0.13626368333333336'
    try --merge --get 'records,accuracy,recall:a b,top_k_accuracy' "$DATA/v1/probs.counts"
    gives '4.5 0.6666666667 1 1'
}

@test "bad lines travel with the counts" {
    try --merge -F json "$DATA/v1/labels.counts"
    ends_with 2
    shows '"bad":1'
}

@test "counts that are cut off, changed, damaged or newer are refused" {
    local good=$DATA/v1/scores.counts
    sed '$d' "$good" >input
    try --merge
    refuses 'cut off'
    sed '/^kind/s/1$/2/' "$good" >input
    try --merge
    refuses checksum
    sed '5s/0/x/2' "$good" >input
    try --merge
    refuses 'stdin:5: damaged'
    sed '1s/ 1/ 3/' "$good" >input
    try --merge
    refuses newer
}

@test "counts that cannot be combined are refused" {
    rows '1 0.5' | cmx -F counts >scores
    rows '1 0.5' | cmx -F counts -t 0.1 >other
    try --merge scores other
    refuses 'different -t'
    rows 'a b' | cmx -F counts >labels
    try --merge scores labels
    refuses 'cannot be combined'
    rows 'pred true' 'a b' | cmx -F counts >named
    try --merge named labels
    refuses 'give -f by number'
}

@test "a new -t on merged counts moves to a cell's edge, where it is exact" {
    generate 3000 'y, s' >input
    cmx -F counts --bins 8 input >saved
    try --merge -t 0.3217 --get threshold,tp,fp saved
    says 'the threshold moved'
    gives "$(cmx -t "${output%%$'\t'*}" --get threshold,tp,fp input)"
}

@test "--state carries counts from run to run" {
    given 'a a*3'
    try --state state --get records
    try --state state --get records
    gives 6
    try --state state -g 1 -f 1,2
    refuses 'with and without -g'
    try --merge state --get records
    gives 6
}

# traced OPTIONS...: saves "state" under strace, where the leak sanitizer cannot work.
traced() {
    needs strace
    strace -o trace "$@" true || skip 'strace cannot trace here'
    ASAN_OPTIONS=detect_leaks=0 run --separate-stderr \
        strace -f -o trace "$@" cmx --state state --get records <input
}

@test "--state syncs a save before it replaces the last one" {
    given 'a a*3'
    traced -y -e 'trace=/^(f(data)?sync|rename)'
    gives 3
    awk '/sync\(.*\/state[^\/]+>/ { synced = 1 }
        /rename/ { renamed = 1; if (!synced) early = 1; synced = 0 }
        END { exit early || !renamed }' trace || fail "$(cat trace)"
}

@test "--state keeps the last save if a sync fails" {
    given 'a a*3'
    try --state state --get records
    cp state before
    traced -e 'inject=fsync,fdatasync:error=EIO'
    ends_with 2
    says 'cannot save'
    cmp before state
}

@test "--state leaves a foreign file alone, and is not shared" {
    echo precious >state
    try --state state
    refuses state
    [[ $(cat state) == precious ]]
    live --state mine --every 1 --get records
    rows 'a a' >&5
    await has_lines 1
    try --state mine
    refuses 'in use'
    finish
}

@test "a run that makes no sense leaves the state as it was" {
    given 'spam 0.9' 'ham 0.1'
    try --state state
    refuses '-P'
    try --state state -P spam --get records
    gives 2
}

@test "--state keeps the last save when the disk is full" {
    given 'a a'
    cmx --state state input >/dev/null
    CLASSES=500 generate 5000 '"c" t, "c" p' >input
    run -2 bash -c 'ulimit -f 4; cmx --state state --get records input'
    shows 'cannot save'
    try --merge state --get records
    gives 1
    [[ $(echo state*) == state ]]
}

@test "--state is whole after a kill at any moment" {
    local round before=0 now
    CLASSES=60 generate 100000 't, p' >input
    RANDOM=1
    for ((round = 0; round < ${KILLS:-200}; round++)); do
        cmx --state state --every 500 --get records < <(cat input 3>&-) >/dev/null 3>&- &
        sleep "0.0$((RANDOM % 3))$((RANDOM % 10))"
        kill -KILL $! 2>/dev/null || true
        wait $! 2>/dev/null || true
        [[ -e state ]] || continue
        now=$(cmx -q --merge state --get records)
        ((now >= before && now % 500 == 0))
        before=$now
    done
    ((before > 0)) || skip 'too slow here to have saved'
}

@test "counts in a stream never repeat a record" {
    live -F counts
    rows 'a a' >&5
    send USR1
    await has_lines 1
    rows 'b b' >&5
    finish
    [[ $(cmx --merge --get records out) == 2 ]]
    given 'a a*3'
    cmx --every 2 --reset --state state -F counts input >saved
    cmx --every 2 --reset --state state -F counts input >>saved
    try --merge --get records saved
    gives 6
}

@test "shards whose --probs columns differ are refused" {
    rows 'y,p1,p0' '1,0.9,0.1' | cmx -f 1 --probs 2- -F counts >named
    rows '1,0.9,0.1' | cmx -f 1 --probs 2- -F counts >two
    rows '1,0.5,0.1,0.4' | cmx -f 1 --probs 2- -F counts >three
    try --merge named two
    refuses '--classes with --probs'
    try --merge two three
    ends_with 2
    says 'the same columns'
}

@test "-t is not dropped from counts of whole numbers" {
    rows '1 3' '0 1' | cmx -t 2 -F counts >saved
    try --merge saved
    refuses '-s'
    try --merge -s --get accuracy saved
    gives 1
}

@test "-o cannot name the state, however it is spelt" {
    try --state new -o ./new
    refuses 'the same file'
}

@test "a state of version 1 goes on counting" {
    cp "$DATA/v1/scores.counts" state
    given '1 0.9'
    try --state state -t 0.3 --bins "$(awk '$1 == "setup" { print $5 }' state)" --get records,tp
    gives '61 11'
    try --merge state --get records,tp
    gives '61 11'
}

@test "counts saved in version 2 still open" {
    try --merge --get records,missing,accuracy,roc_auc "$DATA/v2/both.counts"
    gives '4 1 0.75 0.75'
}

@test "large counts come in parts, and a cut between two is noticed" {
    CLASSES=400 generate 300000 '"class_" t, "class_" int(rand() * k)' >input
    cmx -F counts input >saved
    (($(grep -c ^cmx-counts saved) > 2))
    try --merge --get records saved
    gives 300000
    awk '/^cmx-counts/ && ++parts == 2 { exit } { print }' saved >input
    try --merge
    refuses 'cut off'
}

@test "whole numbers do not merge with labels that have scores, but an empty shard does" {
    rows '1 1 0.9' '0 1 0.2' | cmx -f 1,2,3 -F counts >both
    rows '1 0' | cmx -F counts >whole
    cmx -F counts </dev/null >empty
    try --merge --get records,roc_auc both empty
    gives '2 1'
    try --merge both whole
    refuses 'cannot be combined'
}

@test "a file that is truncated while it is read gives partial counts" {
    generate 300000 't, p' >log
    mkfifo reports
    cmx --every 100 --reset -F counts log >reports 2>err 3>&- &
    # shellcheck disable=SC2034 # the helpers read it
    pid=$!
    exec 6<reports
    read -r first <&6
    : >log
    { echo "$first" && cat <&6; } >out
    await_exit
    ends_with 2
    says 'log: the file was truncated'
    try --merge out
    ends_with 2
    says partial
}

@test "sets merge with groups, weights and a rival, intervals included" {
    generate 3000 '"g" i % 3, t ";" i % 4, p ";" i % 5, i % 7, t ";" i % 3' >input
    merges_like_one_run '--sets ; -f 2,3 -g 1 -w 4 --versus 5' -p classes,confusions,comparison -F tsv
}

@test "spans merge, intervals included" {
    generate 2100 'i % 7 ? "w " (y ? "B-" : "I-") t % 3 " " (s < 0.3 ? "O" : "I-" p % 3) : ""' >input
    merges_like_one_run --spans --get records,accuracy,micro_f1,macro_f1_low,macro_f1_high
}

@test "saved sets and spans still open" {
    try --merge --get records,accuracy,micro_f1 "$DATA/v2/sets.counts"
    gives '5 0.2 0.571428571429'
    try --merge --get records,accuracy,micro_f1 "$DATA/v2/spans.counts"
    gives '5 0.6 0.333333333333'
}

@test "counts of sets merge with no other kind, not even whole numbers" {
    try --merge "$DATA/v2/sets.counts" "$DATA/v2/spans.counts"
    refuses 'counts of sets of labels and of spans cannot be combined'
    rows '1 1' '0 1' | cmx -F counts >whole
    try --merge "$DATA/v2/sets.counts" whole
    refuses 'cannot be combined'
    try --merge whole "$DATA/v2/sets.counts"
    refuses 'cannot be combined'
}

@test "a window of spans counts tokens, and cuts no sentence" {
    given 'w B-A O' 'w O O' '' 'w B-A B-A' 'w O O' '' 'w B-B B-B' 'w O O'
    try --spans --window 3 --get records,micro_f1
    gives '4 1'
}

@test "a window of sets holds the latest" {
    given 'a;b c*9000' 'a;b a;b*3' 'a;b a'
    try --sets ';' --window 4 --get records,accuracy
    gives '4 0.75'
}
