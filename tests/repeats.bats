#!/usr/bin/env bats
# Intervals that come from a sample, when a few records make up most of the input.
load helpers

# repeating DISTINCT PROGRAM: that many lines that come once, and among them 8 that come DISTINCT / 4
# times each. The awk PROGRAM sets `line`, and may use `heavy` and draw(), which is the same in any awk.
repeating() {
    awk -v distinct="$1" '
        function draw() { return (seed = seed * 48271 % 2147483647) / 2147483647 }
        function make(heavy) { '"$2"'; return line }
        BEGIN {
            seed = 20260301
            for (k = 0; k < 8; k++) often[k] = make(1)
            for (i = 0; i < distinct; i++) print make(0) "\n" often[i % 8] "\n" often[(i + 3) % 8]
        }' >input
}

pairs() {
    repeating 70000 'y = draw() < 0.5; s = draw() + y / 3
        line = sprintf("%d %.3f %.3f", y, s, heavy ? draw() : s + draw() / 5)'
    reading=(-f '1,2' --versus 3 --bins 20000)
}

# Three tags on each side. In the heavy lines both models err more, and unlike each other.
lists() {
    repeating 40000 'truth = ours = theirs = ""
        for (n = 0; n < 3; n++) {
            tag = "S-" n "x" int(draw() * 30); sep = n ? "," : ""
            truth = truth sep "\"" tag "\""
            ours = ours sep "\"" (draw() < (heavy ? 0.5 : 0.9) ? tag : "S-a" n) "\""
            theirs = theirs sep "\"" (draw() < (heavy && k % 2 ? 0.05 : 0.9) ? tag : "S-b" n) "\""
        }
        line = "[" truth "]\t[" ours "]\t[" theirs "]"'
    reading=(-f '1,2' --versus 3 "$@")
}

# is_as_wide METRIC WIDTH: to 4%.
is_as_wide() {
    try "${reading[@]}" --get "$1_low,$1_high"
    awk -v wanted="$2" '{ exit !(wanted > 0 && (($2 - $1) / wanted - 1) ^ 2 < 0.04 ^ 2) }' <<<"$output" ||
        fail "$1 has the interval $output, and not a width of $2"
}

# Every list has three items on each side, so a micro F1 is a mean over lines of the share right.
width_of_mean_difference() {
    awk '{ ours = gsub(/S-a/, ""); gap = (gsub(/S-b/, "") - ours) / 3; sum += gap; squares += gap ^ 2 }
        END { print 2 * 1.96 * sqrt(squares - sum ^ 2 / NR) / NR }' input
}

is_the_same_every_way() {
    local get=(--get "$1_low,$1_high") wanted part
    wanted=$(cmx -q "${reading[@]}" "${get[@]}" -j 1 input)
    sort input >sorted
    split -l 90000 sorted part.
    for part in part.*; do
        cmx -q "${reading[@]}" -F counts "$part"
    done | sort >shards
    grep -q "^$2 " shards
    try "${reading[@]}" "${get[@]}" -j 3 sorted
    gives "$wanted"
    try --merge shards "${get[@]}"
    gives "$wanted"
    split -l 5000 shards keys.
    for part in keys.*; do
        cmx --merge -F counts "$part"
    done >reduced
    try --merge reduced "${get[@]}"
    gives "$wanted"
}

@test "heavy ties count in DeLong's test past the budget" {
    pairs
    local exact
    exact=$(cmx -f 1,2 --versus 3 -q --get delta_roc_auc_low,delta_roc_auc_high input)
    is_as_wide delta_roc_auc "$(awk '{ print $2 - $1 }' <<<"$exact")"
    is_the_same_every_way delta_roc_auc pair-leader
}

@test "sets that repeat count in a paired bootstrap" {
    lists --sets ,
    is_as_wide delta_samples_f1 "$(width_of_mean_difference)"
    is_as_wide delta_micro_f1 "$(width_of_mean_difference)"
    is_the_same_every_way delta_macro_f1 leader
}

@test "sentences that repeat count in a paired bootstrap" {
    lists --spans
    is_as_wide delta_micro_f1 "$(width_of_mean_difference)"
}
