#!/usr/bin/env bats
# Random combinations of every option. SEED and ROUNDS change the draw.
load helpers

# Inputs, with the options that are about those inputs alone.
SOURCES=(
    animals.csv 'animals.csv -g camera' 'animals.csv --versus old_model' 'animals.csv -w id'
    'animals.csv -H -d , -f 3,4' 'animals.csv --no-header --skip 1 -f 3,4'
    'animals.csv --where camera=day' 'animals.csv --against old.csv' 'animals.csv --top-score id'
    'submission.csv --truth solution.csv' 'submission.csv --truth solution.csv --id id'
    'small/days.csv -g time/1d' 'small/pets.csv --probs 2-' small/ranked.jsonl
    'log.jsonl --syntax json -f label,model.guess' 'late.jsonl --id id --wait 1h'
    fraud.txt scores.txt 'scores.txt -g 1 -f 1,2' 'scores.txt -f 1,1,2'
    '--merge v1/probs.counts' '--merge v1/scores.counts' /dev/null
    sets.tsv 'sets.tsv -g site' 'sets.tsv --versus old' 'sets.tsv -f gold,p_*' 'sets.tsv -f top,pred'
    '--spans tags.txt' '--spans=strict -g 1 tags.txt'
)

OPTIONS=(
    -s -l --logits '--sets ;' --spans --spans=strict '--map cat=dog' '--answers cat,dog'
    '--extract ([a-z0-9]+)' --strict --skip-bad '-j 3' '--max-memory 64M'
    '-P 1' '-P cat' '--classes x,dog' '--exclude cat' '--ignore 0' -i --literal '-t 0.3' '--best mcc'
    '--best recall --given precision>0.7' '--cost fn=9' '--cost-file costs' '--beta 2' '--top-k 1'
    '--confidence 0.5' '--zero-division nan' '--bins 4'
    -m -c -e -n '-p summary' '-p cells' '-p thresholds' '-p roc' '-p pr' '-p calibration' '-p groups'
    '-p coverage' '-p comparison' '--normalize all' '--get accuracy,macro_f1,ks' '--get time,records'
    '--columns npv,ece' '--sort fpr' '--top 2' '--examples 2' '--digits 0' --bare
    '--require records>0' '--require accuracy>0.99' '-o report' '--color always' -q
    '--every 400' '--every 400 --reset' '--window 50' '--window 1h' --watch '--state state' --follow
)

FORMATS=(text text text tsv csv json json markdown html svg prometheus counts)

write_inputs() {
    ln -s "$DATA"/* .
    rows 'gold\tpred\told\ttop\tsite\tp_cat\tp_dog' '["cat","dog"]\t["dog"]\t[]\tcat\tx\t0.4\t0.9*3' \
        '[]\t["cat","dog"]\t["cat"]\tdog\ty\t0.6\t0.5' >sets.tsv
    rows 'a B-cat B-cat' 'a I-cat O' '' 'b O B-dog' '' 'b B-dog B-dog' >tags.txt
    rows '{"id":1,"pred":"cat"}' '{"id":2,"pred":"dog"}' '{"id":1,"label":"dog"}' >late.jsonl
    rows 'cat dog 3' '1 0 5' >costs
}

# Sets $status. A run that follows its input is stopped, wherever it has got to, and then counts as
# a success if it had begun to report.
run_words() {
    status=0
    if [[ " $* " != *' --follow '* ]]; then
        cmx "$@" >out 2>err || status=$?
        return
    fi
    cmx "$@" >out 2>err 3>&- &
    pid=$!
    sleep 0.1
    send TERM 2>/dev/null || true
    await has_exited
    wait "$pid" || status=$?
    pid=''
    ((status != 143)) || status=0
}

is_valid() {
    local format=$1 report=$2
    [[ -s $report ]] || return 0
    case $format in
    json) jq -e 'type == "object"' "$report" >/dev/null ;;
    counts) cmx --merge -F counts "$report" >/dev/null ;;
    svg) [[ $(tail -n 1 "$report") == *'</svg>' ]] ;;
    html) [[ $(tail -n 1 "$report") == *'</html>' ]] ;;
    prometheus) ! grep -Ev '^(# (HELP|TYPE) |cmx_[a-z0-9_]+(\{.*\})? [^ ]+$)' "$report" ;;
    esac
}

@test "the combinations draw on every option that does more than print" {
    local drawn=" ${SOURCES[*]} ${OPTIONS[*]} -F -h --help --version --list-metrics --completions "
    local short long count=0
    while read -r short long; do
        [[ $drawn == *" $short "* || $drawn == *" $long "* ]] || fail "$long is in no combination"
        count=$((count + 1))
    done < <(cmx --help | awk '/^ +-/ { sub(/[,[].*/, "", $1); print $1, $2 ~ /^--/ ? $2 : $1 }')
    ((count > 60))
}

@test "random combinations give a valid result or a named refusal" {
    needs jq
    write_inputs
    local round count words format report results=0
    RANDOM=${SEED:-1}
    for ((round = 0; round < ${ROUNDS:-300}; round++)); do
        format=${FORMATS[RANDOM % ${#FORMATS[@]}]}
        words="${SOURCES[RANDOM % ${#SOURCES[@]}]} -F $format"
        for ((count = RANDOM % 4; count > 0; count--)); do
            words+=" ${OPTIONS[RANDOM % ${#OPTIONS[@]}]}"
        done
        rm -f report state
        # shellcheck disable=SC2086 # the words are to be split
        run_words $words
        if ((status > 2)) || grep -qv '^cmx: ' err || { ((status)) && [[ ! -s err ]]; }; then
            fail "cmx $words: status $status" "$(cat err)"
        fi
        ((status < 2)) || continue
        report=out results=$((results + 1))
        [[ $words != *'-o report'* ]] || report=report
        [[ -s $report || $words == *--follow* || $words == /dev/null* ]] || fail "cmx $words: no report"
        is_valid "$format" "$report" || fail "cmx $words"
    done
    ((4 * results > round)) || fail "only $results of $round rounds gave a result"
}
