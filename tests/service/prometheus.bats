#!/usr/bin/env bats
# The prometheus format and the manual's live service, on two hosts that a real Prometheus scrapes
# through node_exporter. A host is a directory, and every server is on a free port of 127.0.0.1.
load ../helpers

HOSTS=(east west)
COLLECTED=var/lib/prometheus/node-exporter

# start NAME COMMAND...: in the background, until `stop NAME`.
start() {
    "${@:2}" >>"$1.out" 2>&1 3>&- &
    echo $! >"$1.pid"
}

# stop NAME [SIGNAL]
stop() {
    local pid
    pid=$(cat "$1.pid")
    rm "$1.pid"
    kill -"${2:-TERM}" "$pid" || return 0
    wait "$pid" 2>/dev/null || true
}

address_of() {
    sed -n 's/.*"Listening on" address=\(127.0.0.1:[0-9]*\).*/\1/p' "$1.out" | grep .
}

ask() {
    curl -fsS --noproxy '*' "http://$(address_of "$1")$2" "${@:3}"
}

query() {
    ask prometheus /api/v1/query --data-urlencode "query=$1" | jq -r '.data.result[].value[1]'
}

is() {
    [[ $(query "$1" 2>/dev/null) == "$2" ]]
}

# near QUERY NUMBER: rate() extrapolates each replica's series by up to a scrape at either end.
near() {
    is "abs(($1) - $2) < bool 0.03" 1 || fail "$1 is $(query "$1"), not $2"
}

# recipe FIRST: the display of cmx-recipes(7) whose first line that is.
recipe() {
    sed 's/\\e/\\/g' "$ROOT/../man/cmx-recipes.7" | awk -v first="$1" '/^\.Ed/ { on = 0 } $0 == first { on = 1 } on'
}

# start_unit HOST: the unit's command, under the host's directory and at a faster pace.
start_unit() {
    local words
    # shellcheck disable=SC2162 # backslashes continue the line, as they do for systemd
    read -a words < <(recipe '[Service]' | sed -n "s| /var/| $1/var/|g; s/ 15s / 50ms /; s/^ExecStart=[^ ]*/cmx/; /^cmx/,\$p")
    start "$1" "${words[@]}"
}

# score HOST CAUGHT MISSED: logs that many frauds and a legit case, and then their truths.
score() {
    batches=$((batches + 1))
    rows "fraud fraud*$2" "fraud legit*$3" 'legit legit' | awk -v n=$batches '{ print n "-" NR, $0 }' >cases
    awk '{ printf "{\"id\":\"%s\",\"pred\":\"%s\"}\n", $1, $3 }' cases >>"$1/var/log/fraud/scored.log"
    awk '{ printf "{\"id\":\"%s\",\"label\":\"%s\"}\n", $1, $2 }' cases >>"$1/var/log/fraud/feedback.log"
}

has_counted() {
    is 'sum(cmx_tp_total)' "$1" && is 'sum(cmx_fn_total)' "$2"
}

# firing NAME COUNT
firing() {
    is "count(ALERTS{alertname='$1', alertstate='firing'}) or vector(0)" "$2"
}

# The rules look back two seconds for an hour.
start_service() {
    local host
    recipe groups: | sed 's/\[1h]/[2s]/; s/ 10m$/ 200ms/' >rules.yml
    for host in "${HOSTS[@]}"; do start_unit "$host"; done
    start_servers
    await is 'count(cmx_tp_total)' "${#HOSTS[@]}"
}

start_servers() {
    local host targets=''
    for host in "${HOSTS[@]}"; do
        start "$host-exporter" prometheus-node-exporter --web.listen-address=127.0.0.1:0 \
            --collector.disable-defaults --collector.textfile --collector.textfile.directory="$host/$COLLECTED"
        await address_of "$host-exporter"
        targets+="'$(address_of "$host-exporter")',"
    done
    cat >prometheus.yml <<END
global: {scrape_interval: 100ms, evaluation_interval: 100ms}
rule_files: ['rules*.yml']
scrape_configs: [{job_name: node, static_configs: [{targets: [$targets]}]}]
END
    start prometheus prometheus --web.listen-address=127.0.0.1:0 --config.file=prometheus.yml \
        --storage.tsdb.path=series
    await is 'sum(up)' "${#HOSTS[@]}"
}

setup() {
    local host
    needs curl
    needs jq
    cd "$BATS_TEST_TMPDIR" || return
    for host in "${HOSTS[@]}"; do
        mkdir -p "$host"/{var/log/fraud,var/lib/cmx,"$COLLECTED"}
    done
}

teardown() {
    local file
    for file in *.pid; do
        [[ ! -e $file ]] || stop "${file%.pid}" KILL
    done
    [[ -n ${BATS_TEST_COMPLETED:-} ]] || tail -n 2 ./*.out
}

@test "sums under -g count each record once, and the files of a host are all served" {
    rows 'a a us*2' 'a b eu' 'b b eu*4' | cmx -f 1,2 -g 3 -P a -F prometheus -o "east/$COLLECTED/keyed.prom"
    rows 'a a*10' 'a b\xff"\\*20' | cmx -d ' ' -P a --require 'recall>0.3' -F prometheus -o "east/$COLLECTED/plain.prom"
    rows 'a a*400' | cmx --window 300 -F prometheus -o "east/$COLLECTED/window.prom"
    start_servers
    is 'sum(node_textfile_scrape_error)' 0
    local name
    for name in records records_total matrix_records_total classes_support all_records; do
        is "sum(cmx_$name{report='keyed'})" 7 || fail "$name"
    done
    is 'sum(cmx_records)' 337
    is 'sum(cmx_tp_total)' 12
    is 'cmx_requirement_holds{report="plain", condition="recall>0.3"}' 1
    ask prometheus '/api/v1/metadata?metric=cmx_tp_total' >metadata
    [[ $(jq -r '.data[][] | "\(.type): \(.help)"' metadata) == 'counter: true positives' ]]
}

@test "systemd accepts the unit, and promtool the rules" {
    needs systemd-analyze
    recipe '[Service]' | sed "s|/usr/local/bin/cmx|$CMX|" >cmx-fraud.service
    run -0 systemd-analyze verify --recursive-errors=no ./cmx-fraud.service
    [[ $output != *cmx-fraud* ]] || fail "$output"
    recipe groups: >rules.yml
    run -0 promtool check rules rules.yml
    shows '3 rules found'
}

@test "rate() and increase() give the true recall of two replicas, through stops, kills and rotation" {
    score east 5000 5000
    score west 5000 5000
    start_service
    await has_counted 10000 10000
    local from round signals=(TERM KILL) logs=west/var/log/fraud
    from=$(query 'vector(time())')
    await is "min(timestamp(cmx_tp_total)) > bool $from" 1
    for round in {1..8}; do
        score east 90 10
        score west 2 8
        stop east "${signals[round % 2]}"
        stop west "${signals[1 - round % 2]}"
        score east 90 10
        mv "$logs/scored.log" "$logs/scored.log.$round"
        score west 2 8
        start_unit east
        start_unit west
        await has_counted $((10000 + round * 184)) $((10000 + round * 36))
    done
    await is "vector(time()) > bool $from + 5" 1

    local now range recall
    now=$(query 'vector(time())')
    range=$(query "floor(vector($now - $from) * 1000)")ms
    recall=$(recipe groups: | sed -n "/expr: |/,/alert/{ /sum/s/\[1h]/[$range] @ $now/p; }")
    # All time gives 0.53, and the mean of the replicas' recalls 0.55.
    near "$recall" '184 / 220'
    near "${recall//rate/increase}" '184 / 220'
    is "sum(resets(cmx_tp_total[1h]) + resets(cmx_support_total[1h]) + resets(cmx_records_total[1h]))" 0
    is 'sum(cmx_pending + cmx_missing + cmx_bad)' 0
    is 'sum(max_over_time(node_textfile_scrape_error[1h]))' 0
}

# scoring CAUGHT MISSED COMMAND...: the command, once each host has scored some more.
scoring() {
    local host
    for host in "${HOSTS[@]}"; do score "$host" "$1" "$2"; done
    "${@:3}"
}

@test "the alerts fire when recall falls and when a replica stops, and end when that is over" {
    score east 100000 0
    start_service
    await scoring 9 1 is 'report:cmx_recall:rate1h > bool 0.85' 1
    firing RecallIsLow 0
    await scoring 3 7 firing RecallIsLow 1
    is 'sum(cmx_tp) / sum(cmx_support) > bool 0.8' 1
    await scoring 9 1 firing RecallIsLow 0

    await scoring 9 1 firing NothingIsCounted 0
    stop west KILL
    await scoring 9 1 firing NothingIsCounted 1
    is "count(ALERTS{instance='$(address_of west-exporter)'})" 1
    start_unit west
    await scoring 9 1 firing NothingIsCounted 0
}
