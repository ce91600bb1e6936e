#!/usr/bin/env bats
# Merged scores: crowds, the bounds of rankings, and the slack of thresholds.
# shellcheck disable=SC2154 # bats' run sets $stderr
load helpers

# crowd LINES [GROUPS]: 60% of the scores lie within 1e-9, in their own telling order.
crowd() {
    generate "$1" "y, sprintf(\"%.17g\", rand() < 0.6 ? 0.3 + s * 1e-9 : s + rand() * 1e-9), i % ${2:-1}" >input
}

# holds CONDITION: for awk, on each line of the output.
holds() {
    awk "!NF || !($1) { exit 1 }" <<<"$output" || fail "not $1:" "$output"
}

@test "a crowd keeps its ranking through saved counts, shuffled and merged in stages" {
    crowd 500000
    local auc precision part
    read -r auc precision < <(cmx -f 1,2 --bins 500000 --get roc_auc,average_precision input)
    split -l 400000 input part.
    for part in part.*; do cmx -f 1,2 -F counts "$part"; done |
        awk '{ print rand() "\t" $0 }' | sort | cut -f 2- >saved
    grep -q ^splits saved
    awk '{ print >("half." NR % 2) }' saved
    for part in half.*; do cmx --merge -F counts "$part"; done >input
    try --merge --get roc_auc,roc_auc_error,average_precision,average_precision_error
    ends_with 0
    is_silent
    holds "\$2 > 0 && \$2 < 1e-3 && (\$1 - $auc) ^ 2 <= \$2 ^ 2 && (\$1 - $auc) ^ 2 < 1e-8"
    holds "\$4 < 1e-3 && (\$3 - $precision) ^ 2 <= \$4 ^ 2 && (\$3 - $precision) ^ 2 < 1e-8"
}

@test "threads print the same bytes for a crowd on each run" {
    crowd 500000
    cmx -j 4 -f 1,2 -p thresholds,summary -F tsv input >first
    grep -q slack first
    for _ in 1 2 3; do
        cmx -j 4 -f 1,2 -p thresholds,summary -F tsv input | cmp - first
    done
}

@test "a wide bound is a note under --bins, also in merged counts" {
    crowd 5000 2
    try -f 1,2 -g 3 --bins 32 --get records
    gives '0 2500' '1 2500'
    says 'may be off by up to'
    says 'more --bins'
    cmx -f 1,2 --bins 32 -F counts input >saved
    try --merge --get records saved
    gives 5000
    says 'more --bins'
}

@test "a wide bound in one class of --probs names it" {
    generate 5000 'y + 1, 0, s, 1 - s' >input
    try -f 1 --probs 2-4 --bins 32 --get records
    gives 5000
    says 'of class "'
}

@test "a wide bound that nobody chose ends with status 2 in every format" {
    local format
    for format in text tsv csv json markdown html svg prometheus; do
        try --merge -F "$format" "$DATA/v1/crowd.counts"
        ends_with 2
        says 'count the lines again'
    done
    try --merge --get records "$DATA/v1/crowd.counts"
    ends_with 2
    prints 150
}

@test "short of memory, scores make do with fewer bins and say so" {
    generate 2400000 'rand() < 0.5, sprintf("%.15f", rand()), i % 40' >input
    try -j 1 -f 1,2 -g 3 --max-memory 24M --get records,roc_auc_error
    ends_with 2
    says 'memory ran short, so raise --max-memory'
    ((${#lines[@]} == 40))
    # shellcheck disable=SC2016
    holds '$2 == 60000 && $3 > 0 && $3 < 0.01'
}

@test "a table has a column of slack only if it needs one, and the counts lie within it" {
    crowd 5000
    try -f 1,2 -p roc -F tsv
    same_words "${lines[0]}" 'threshold fpr recall'
    try -f 1,2 --bins 256 -p thresholds --columns tp,fp --top 12 -F tsv
    same_words "${lines[0]}" 'threshold tp fp slack'
    local threshold tp fp slack
    while read -r threshold tp fp slack; do
        try -f 1,2 -t "$threshold" --get tp,fp
        holds "(\$1 - $tp) ^ 2 <= $slack ^ 2 && (\$2 - $fp) ^ 2 <= $slack ^ 2"
    done < <(tail -n +2 <<<"$output")
    try -f 1,2 --bins 256 --best youden
    shows 'each count within'
    grep -q '^recall .*; exactly somewhere from' <<<"$output"
    shows 'slack: how many records'
    try -f 1,2 --bins 256 -p pr
    shows slack
}

@test "a gate holds over the slack of a threshold" {
    crowd 5000
    try -f 1,2 --bins 256 --best youden --get tp
    local tp=$output slack=${stderr##*up to }
    slack=${slack%;*}
    says 'the threshold lies among merged scores'
    try -f 1,2 --bins 256 --best youden --require "tp>=$tp"
    ends_with 1
    says "tp is somewhere from $((tp - slack)) to $((tp + slack))"
    try -f 1,2 --bins 256 --best youden --require "tp>=$((tp - slack))"
    ends_with 0
}

@test "a group's counts lie within their slack at the threshold of all records" {
    crowd 20000 5
    try -f 1,2 -g 3 --bins 256 --best youden -p groups --columns threshold,tp,fp -F tsv --bare
    local group threshold tp fp slack
    while read -r group threshold tp fp slack; do
        ((slack > 0))
        try -f 1,2 -g 3 -t "$threshold" --get tp,fp
        holds "\$1 != $group || (\$2 - $tp) ^ 2 <= $slack ^ 2 && (\$3 - $fp) ^ 2 <= $slack ^ 2"
    done <<<"$output"
}

@test "saved splits of version 2 still open" {
    try --merge --get records,roc_auc,roc_auc_error,average_precision "$DATA/v2/splits.counts"
    gives '150 0.6344973544973544 0.16783068783068789 0.5070971658925366'
}
