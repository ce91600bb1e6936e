#!/usr/bin/env bats
# The README and the manual agree with the program.
load helpers

# Writes each "$ " command on standard input to N.command, and the output shown under it to N.output.
extract_examples() {
    sed 's/\\e/\\/g' | awk '
        /^(```|\.Ed)/ { target = "" }
        !continued && target { target = name ".output" }
        /^\$ / { name = sprintf("%03d", ++count); target = name ".command"; $0 = substr($0, 3) }
        target { print >>target; close(target); continued = target ~ /command/ && /[|&\\]$/ }'
}

# Stand-ins for a log that never ends and for a cluster.
tail() { if [[ $1 == -F ]]; then cat "$2"; else command tail "$@"; fi; }
mapred() { mkdir "$5" && sh -c "$7" <"$3" | sort | sh -c "$9" >"$5/part-00000"; }
cmx() { if [[ ${1:-} == --follow ]]; then shift; fi; command cmx "$@"; }
hadoop() { sh -c "cat $3"; }

# run_examples DIRECTORY: those on standard input, among copies of the samples.
run_examples() {
    local command here=$PWD
    extract_examples
    mkdir tests
    cp -R "$DATA" tests
    cd "$1" || return
    set -o pipefail
    for command in "$here"/*.command; do
        # shellcheck disable=SC1090 # it was written just now
        . "$command" >"$here/got" </dev/null || fail "failed:" "$(cat "$command")"
        output=$(cat "$here/got")
        [[ ! -e ${command%.*}.output ]] || prints "$(cat "${command%.*}.output")"
    done
}

# recipes PATTERN: the sections of cmx-recipes(7) whose headings the awk pattern selects.
recipes() {
    awk '/^\.S[hs] / { wanted = '"$1"' } wanted' "$ROOT/man/cmx-recipes.7"
}

# tagged MACRO: the words that MACRO marks in the list tags of the page on standard input.
tagged() {
    awk -v macro="$1" '$1 == ".It" {
        for (i = 2; i < NF; i++)
            if ($i == macro || (macro == "Cm" && $2 == macro && $i == ",")) print $(i + 1)
    }' | sort -u
}

@test "the README's examples work, and its picture is current" {
    run_examples . <"$ROOT/README.md"
    cmp animals.svg "$ROOT/man/animals.svg"
}

@test "the examples of cmx(1) work" {
    run_examples tests/data <"$ROOT/man/cmx.1"
}

@test "the recipes that need only the usual tools work" {
    run_examples tests/data < <(recipes '!/DuckDB|pandoc|parallel/')
}

@test "the recipe for Parquet works" {
    needs duckdb
    run_examples tests/data < <(recipes /DuckDB/)
}

@test "the recipe for LaTeX works" {
    needs pandoc
    run_examples tests/data < <(recipes /pandoc/)
}

@test "the recipe for parallel keeps quoted newlines, and gives no report if a shard fails" {
    needs parallel
    run_examples tests/data < <(recipes /parallel/)
    echo 'a,b,c' >shards/3.csv
    run --separate-stderr bash "$BATS_TEST_TMPDIR/001.command"
    refuses shards/3.csv
}

@test "the example of cmx-metrics(7) works" {
    run_examples tests/data <"$ROOT/man/cmx-metrics.7"
}

@test "the example of cmx-counts(5) works" {
    run_examples tests/data <"$ROOT/man/cmx-counts.5"
}

@test "the manual has every option, and no other" {
    diff <(tagged Fl <"$ROOT/man/cmx.1") <(cmx --help | awk '/^ +-/ {
        sub(/[,[].*/, "", $1); print substr($1, 2); if ($2 ~ /^--/) print substr($2, 2) }' | sort -u)
}

@test "each option has an entry of its own" {
    run -1 grep -E '^\.It .*Fl (-.* Fl|[^-] .*Fl [^-])' "$ROOT/man/cmx.1"
}

@test "the manual has every view and format, and no other" {
    diff <(sed -n '/^.Sh OUTPUT/,/^.Sh SIGNALS/p' "$ROOT/man/cmx.1" | tagged Cm) \
        <(cmx --help | sed -n '/^Views:/,/^Formats:/p' | grep -o ' [a-z][a-z]*' | tr -d ' ' | sort)
}

@test "the manual has every metric, and no other" {
    diff <(tagged Cm <"$ROOT/man/cmx-metrics.7") <(cmx --list-metrics | cut -d ' ' -f 1 | sort)
}
