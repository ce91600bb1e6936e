#!/usr/bin/env bats
# Every kernel, thread count, way in and order gives the same counts and status.
load helpers

# run_into FILE STATUS ARGUMENTS: cmx ends with STATUS, and all that it wrote is in FILE.
run_into() {
    local ended=0
    cmx "${@:3}" >"$1" 2>&1 || ended=$?
    ((ended == $2)) || fail "status $ended, not $2, from ${CMX_KERNEL:-the usual kernel}: ${*:3}" "$(tail "$1")"
}

# same_everywhere STATUS ARGUMENTS: on the file "input", which is large enough for threads.
same_everywhere() {
    local kernel
    CMX_KERNEL=portable run_into wanted "$1" -j1 "${@:2}" <input
    for kernel in $(kernels); do
        CMX_KERNEL=$kernel run_into got "$1" -j3 "${@:2}" <input
        cmp wanted got
    done
    run_into got "$1" -j2 "${@:2}" < <(cat input)
    cmp wanted got
}

@test "a kernel that the processor lacks is refused" {
    CMX_KERNEL=abacus try --version
    refuses CMX_KERNEL
    [[ $(kernels) == *portable ]]
}

@test "few classes, against awk" {
    generate 600000 '"c" t, "c" p' >input
    same_everywhere 0 -p cells -F tsv --bare
    awk '{ n[$1 "\t" $2]++ } END { for (k in n) print k "\t" n[k] }' input | sort | cmp - wanted
}

@test "many classes, against awk" {
    CLASSES=3000 generate 200000 '"class_" t "\tclass_" p' >input
    same_everywhere 0 -p cells -F tsv --bare
    awk '{ n[$0]++ } END { for (k in n) print k "\t" n[k] }' input | sort | cmp - <(sort wanted)
}

@test "long labels that differ in one byte or only in length, against awk" {
    local stem
    for stem in 5 13 22 45 60 70; do
        CLASSES=400 generate 40000 "sprintf(\"%0${stem}d\", 0) t \"\\t\" sprintf(\"%0${stem}d\", 0) p" >input
        awk '{ n[$0]++ } END { for (k in n) print k "\t" n[k] }' input | sort >wanted
        run_into got 0 -p cells -F tsv --bare input
        sort got | cmp - wanted
    done
}

@test "quoted newlines across thread splits, with bad lines at their numbers" {
    generate 150000 'i % 40000 ? "\"a,b\n1,2,3\n\"\"\"," t "," p : "oops"' >input
    same_everywhere 2 -f 2,3 -p cells,summary
    grep -q '^149997 records, 10 classes, 3 bad' wanted
    grep -q "stdin:$(grep -n oops input | tail -n 1 | cut -d: -f1): " wanted
}

@test "JSON Lines with groups and examples" {
    generate 80000 '"{\"g\":" i % 3 ",\"true\":\"c" t "\",\"pred\":\"c" p "\",\"n\":" i "}"' >input
    same_everywhere 0 -g g -e --examples 2
    grep -q 'stdin:[0-9]*: {"g"' wanted
}

@test "scores past the budget, in any order" {
    local view=(--bins 500 -p thresholds -F tsv)
    generate 300000 'y, s' >input
    same_everywhere 0 "${view[@]}"
    sort -k2 input | run_into got 0 "${view[@]}"
    cmp wanted got
}

@test "sets, against awk" {
    generate 90000 '"{\"true\":[\"c" t "\",\"d" i % 7 "\"],\"pred\":[\"c" p "\",\"d" i % 7 "\"]}"' >input
    same_everywhere 0 --get accuracy,samples_f1,macro_f1_low
    same_words "$(cut -f 1 wanted)" "$(awk -F '"' '{ n += $4 == $10 } END { printf "%.12f", n / NR }' input)"
}

@test "spans, with the tags last or not, and with a stretch that has no breaks" {
    local tag='(K < 5 ? "O" : K < 8 ? "B-" K % 2 : "I-" K % 2)' view=(--spans --get 'records,micro_f1,wrong_edges,micro_f1_low')
    generate 300000 "(i % 997 ? \"word\" : \"\\\"\"), ${tag//K/t}, ${tag//K/p} (y && (i < 250000 || i > 290000) ? \"\\n\" : \"\")" >input
    same_everywhere 0 "${view[@]}"
    awk 'NF { $4 = "last" } 1' input | run_into got 0 -f 2,3 "${view[@]}"
    cmp wanted got
}

@test "the plain cells of a ruled table read as those beside a mark do" {
    table() {
        printf '| note | label | pred |\n|---|---|---|\n| %s | a | a |\n' "$1"
        printf '|x|a|b|\n|  |   a label of some length  |\tb |\r\n| x | b |  |\n| x |12345678|12345678 |\n'
    }
    table x >plain
    table '**x**' >marked
    try -p cells -F tsv marked
    local general=$output
    [[ $general == *$'a label of some length\tb\t1'* && $general == *$'12345678\t12345678\t1'* ]]
    try -p cells -F tsv plain
    [[ $output == "$general" ]]
}
