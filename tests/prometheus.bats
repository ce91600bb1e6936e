#!/usr/bin/env bats
# What a monitor reads: the prometheus format, and the verdicts and times in the others.
load helpers

STAMP='20[0-9-]{8}T[0-9:]{8}\.[0-9]{3}Z'

# has LINES...: each is a whole line of the output.
has() {
    local line
    for line; do
        grep -qFx -- "$line" <<<"$output" || fail "no '$line' in:" "$output" || return
    done
}

sum_of() {
    awk -v name="$1" '$0 ~ "^" name "[{ ]" { sum += $NF } END { print sum + 0 }' <<<"$output"
}

counters() {
    awk '$2 == "TYPE" && $4 == "counter" { print $3 }' <<<"$output" | xargs
}

@test "no total shares a name with its parts" {
    local name
    given 'a a us*2' 'a b eu' 'b b eu*4'
    try -f 1,2 -g 3 -P a -p summary,classes,matrix,cells,groups -F prometheus
    for name in records matrix_records cells_records classes_support; do
        [[ $(sum_of cmx_$name) == 7 && $(sum_of cmx_${name}_total) == 7 ]] || fail "$name"
        [[ $(sum_of cmx_all_$name) == 7 ]] || fail "all_$name"
    done
    has 'cmx_tp{group="us"} 2' 'cmx_all_tp 2' 'cmx_by_group_records{group="eu"} 5'
    try -f 1,2 -P a -p summary --columns tp,tp:a,tp:b -F prometheus
    has 'cmx_tp 2' 'cmx_tp_of_class{class="a"} 2' 'cmx_tp_of_class{class="b"} 4'
}

@test "totals have their names before any group has a record" {
    try -f 1,2 -g 3 -P a -F prometheus
    has 'cmx_all_tp_total 0'
    [[ $output != *cmx_tp* ]]
}

@test "counts that only grow are counters too, and no others" {
    given 'a a*2' 'a b'
    try -P a -F prometheus
    has '# TYPE cmx_fn gauge' 'cmx_fn 1' 'cmx_fn_total 1' 'cmx_matrix_records_total{true="a",pred="a"} 2'
    same_words "$(counters)" "$(printf 'cmx_%s_total ' matrix_records classes_support records missing bad \
        ignored unanswered cost tp fp fn tn support predicted)"
    try -P a -p summary --columns classes,tp_low,worst_fn,recall -F prometheus
    [[ -z $(counters) ]]
    try -t 0.5 -p thresholds,confusions,calibration -F prometheus "$DATA/scores.txt"
    shows 'cmx_thresholds_tp{'
    [[ -z $(counters) ]]
}

@test "there is no counter where counts may fall" {
    local words
    try -t 0.5 -F prometheus "$DATA/scores.txt"
    has 'cmx_records_total 1000'
    for words in '' '--best f1' '-t 0.5 --window 10' '-t 0.5 --every 600 --reset'; do
        # shellcheck disable=SC2086 # the words are to be split
        try $words -F prometheus "$DATA/scores.txt"
        shows 'cmx_records '
        [[ $output != *_total* ]] || fail "$words"
    done
}

@test "HELP is the definition that --list-metrics gives" {
    local name definition seen=0
    try -F prometheus "$DATA/scores.txt"
    while read -r _ _ name definition; do
        cmx --list-metrics | grep "^${name#cmx_} " >listed || continue
        [[ $(cat listed) == *" $definition" ]] || fail "$name: $definition"
        seen=$((seen + 1))
    done < <(grep '^# HELP' <<<"$output")
    ((seen > 45))
    try -g camera --versus old_model -p summary -F prometheus "$DATA/animals.csv" \
        --columns delta_macro_recall_low,groups_sd_accuracy
    has "# HELP cmx_delta_macro_recall_low tp / (tp + fn); mean of the classes; this model's less the rival's; low end of its interval" \
        '# HELP cmx_all_groups_sd_accuracy share of records predicted rightly; standard deviation of the groups; over all groups'
}

@test "every view is described, and one name always has one description" {
    local view
    for view in $(cmx --help | sed -n '/^Views:/,/^Formats:/p' | sed '$d' | grep -o ' [a-z][a-z]*'); do
        [[ $view != coverage ]] || continue
        cmx -p "$view" -g @line/500 --against "$DATA/scores.txt" -F prometheus "$DATA/scores.txt"
    done >out
    {
        cmx -p coverage -f 1,2 --top-score 3 -F prometheus <<<'a a 0.9'
        cmx -f ,prediction --against "$DATA/old.csv" -F prometheus "$DATA/animals.csv"
        cmx --normalize true -F prometheus "$DATA/animals.csv"
        cmx --normalize pred -F prometheus "$DATA/animals.csv"
    } >>out
    grep -Fx '# HELP cmx_roc_fpr fp / (fp + tn); by threshold' out
    grep -Fx "# HELP cmx_predictions_rival the rival's share of its predictions; by predicted label" out
    [[ -z $(grep '^#' out | sort -u | cut -d ' ' -f 2,3 | uniq -d) ]]
}

@test "every series of a file has its stem as a label, and none of a stream" {
    given 'a a x'
    mkdir text.d
    try -f 1,2 -g 3 --require 'accuracy>0' --every 1 -F prometheus -o 'text.d/a"b.v2.prom'
    run -1 grep -v '^#\|^cmx_[a-z0-9_]*{report="a\\"b.v2"[,}]' text.d/*
    grep -Fx 'cmx_records{report="a\"b.v2",group="x"} 1' text.d/*
    try -f 1,2 -F prometheus -o text.d/plain
    grep -Fx 'cmx_records{report="plain"} 1' text.d/plain
    try -f 1,2 -F prometheus -o /dev/stdout
    has 'cmx_records 1'
}

@test "each condition's verdict is a series, and is in JSON" {
    local gate=(--require 'accuracy>=0.5' --require 'recall:x"b>0' --require 'accuracy>=0.5')
    given 'a a' 'x"b a'
    try -l "${gate[@]}" -F prometheus
    ends_with 1
    has 'cmx_requirement_holds{condition="accuracy>=0.5"} 1' 'cmx_requirement_holds{condition="recall:x\"b>0"} 0'
    [[ $(sum_of cmx_requirement_holds) == 1 ]]
    try -l "${gate[@]:0:4}" -F json
    shows '"requirements":[{"condition":"accuracy>=0.5","holds":true},{"condition":"recall:x\"b>0","holds":false}]'
}

@test "the matrix has the cells of the JSON matrix that are not 0" {
    needs jq
    local words json
    cd "$DATA"
    for words in '-g camera animals.csv' '-g camera --normalize pred animals.csv' '--exclude cat --normalize all animals.csv' \
        '-t 0.3 -g @line/300 scores.txt' '--spans --normalize true small/entities.conll' small/topics.csv \
        '-f gold,reply --answers A,B,C,D -g @line/3 replies.jsonl'; do
        # shellcheck disable=SC2086 # the words are to be split
        output=$(cmx -q -m -F prometheus $words) json=$(cmx -q -m -F json $words)
        shows '{true='
        same_words "$(sed -nE 's/^cmx_(all_)?matrix_(records|share)\{.*true="(.*)",pred="(.*)"\}/\3 \4/p' <<<"$output")" \
            "$(jq -r '(., .groups[]?).matrix | . as $m | .values | paths(numbers > 0) as $p |
                "\($m.true[$p[0]]) \($m.pred[$p[1]]) \(getpath($p))"' <<<"$json")"
    done
}

# There are ten thousand million cells to visit otherwise.
@test "a matrix of 100,000 classes in 1,000 groups is written by its cells" {
    generate 100000 '"c" i, "c" i, i % 1000' >input
    cmx -q -l -f 1,2 -g 3 -m -F prometheus input >out
    [[ $(grep -c '^cmx_matrix_records{' out) == 100000 ]]
}

@test "merged counts keep the time of the latest record, in any order" {
    last_record() {
        cmx --merge "$@" -F prometheus | sed -n 's/^cmx_last_record_timestamp_seconds //p'
    }
    count_live() {
        rows 'a a' | cmx --every 1 -F counts -o "$1"
    }
    count_live early
    await eval 'count_live late; ! cmp -s early late'
    [[ $(last_record early) == [1-9]* && $(last_record early) != "$(last_record late)" ]]
    [[ $(last_record early late) == "$(last_record late)" ]]
    [[ $(last_record late early) == "$(last_record late)" ]]
}

@test "figures that are not finite are spelt as Prometheus reads them" {
    given '1 0.9' '0 0.1'
    try -t inf -F prometheus
    has 'cmx_threshold +Inf' 'cmx_mcc NaN'
    try -t -inf -F prometheus
    has 'cmx_threshold -Inf'
}

@test "--get puts the time where it is named" {
    given 'a a x' 'a b x'
    try -f 1,2 -F csv --every 1 --get time,records
    [[ ${lines[0]} =~ ^$STAMP,1$ && ${lines[1]} =~ ^$STAMP,2$ ]]
    try -f 1,2 -g 3 -F csv --get records --get time,accuracy
    [[ $output =~ ^x,2,$STAMP,0.5$ ]]
    try -f 1,2 --get records,time
    [[ ${output/$'\t'/,} =~ ^2,$STAMP$ ]]
    try --get time
    refuses 'needs a metric beside time'
    try --get time,records,time
    refuses 'only once'
}
