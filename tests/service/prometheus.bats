#!/usr/bin/env bats
# The prometheus format, on two hosts that a real Prometheus scrapes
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
    [[ -n ${BATS_TEST_COMPLETED:-} ]] || tail -n 5 ./*.out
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
