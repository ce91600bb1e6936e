#!/usr/bin/env bats
# Whole reports, against the files in "expected". UPDATE=1 rewrites those files.
load helpers

# Each line is a file, and the command that prints it in data/small.
table() {
    local labels=pets.csv scores=alarms.csv probs='-f true --probs 5-7 pets.csv'
    local versus='--versus old pets.csv' wide='-w 3 wide.txt'
    local rivals='-f true,score --versus old rivals.csv' days='-w count days.csv'
    local sets=topics.csv set_scores='-f true_*,pred_* toxic.csv' spans='--spans entities.conll'
    local label_views=matrix,classes,summary,confusions,cells curves=roc,pr,calibration
    local score_views=matrix,summary,thresholds,$curves
    local terminal='on_terminal cmx' utf8='env LC_ALL=C.UTF-8' format
    cat <<END
text/labels.txt               cmx $labels
text/scores.txt               cmx $scores
text/probs.txt                cmx $probs
text/versus.txt               cmx $versus
text/rivals.txt               cmx -p comparison,roc,pr $rivals
text/keys.txt                 cmx -g site,old $labels
text/trend.txt                cmx -g ts/1d $days
text/groups.txt               cmx -g site $labels
text/groups-scores.txt        cmx -g site $scores
text/groups-views.txt         cmx -g site -p matrix,classes $labels
text/label-views.txt          cmx -p $label_views --examples 1 $labels
text/score-views.txt          cmx -p $score_views $scores
text/probs-views.txt          cmx -P dog -p thresholds,roc $probs
text/coverage.txt             cmx -p summary,coverage --best coverage --given accuracy>=0.9 $probs
text/normalize-true.txt       cmx --normalize true $labels
text/normalize-pred.txt       cmx --normalize pred $labels
text/normalize-all.txt        cmx --normalize all --digits 2 $labels
text/sets.txt                 cmx $sets
text/sets-views.txt           cmx -p matrix,confusions --examples 1 $sets
text/sets-groups.txt          cmx -g site --versus old $sets
text/sets-versus.txt          cmx --versus old -p comparison $sets
text/set-scores.txt           cmx $set_scores
text/spans.txt                cmx --examples 1 $spans
text/spans-strict.txt         cmx -p matrix,classes --spans=strict entities.conll
text/ranked.txt               cmx ranked.jsonl
terminal/spans.txt            $terminal -m $spans
svg/spans.svg                 cmx -F svg $spans
json/sets.json                cmx -F json $sets
json/spans.json               cmx -F json $spans
tsv/set-scores.tsv            cmx -F tsv $set_scores
prometheus/spans.prom         cmx -F prometheus -p matrix,confusions $spans
text/wide.txt                 cmx $wide
unicode/curves.txt            $utf8 cmx -p $curves $scores
unicode/trend.txt             $utf8 cmx -g ts/1d $days
terminal/labels.txt           $terminal -p $label_views $labels
terminal/scores.txt           $terminal $scores
terminal/probs.txt            $terminal $probs
terminal/versus.txt           $terminal $versus
terminal/groups.txt           $terminal -g site $labels
terminal/curves.txt           $terminal -p thresholds,$curves $scores
terminal/wide.txt             $terminal -m $wide
terminal/wide-plain.txt       $terminal -m --color never $wide
unicode-terminal/curves.txt   on_terminal $utf8 cmx -p $curves $scores
unicode-terminal/rivals.txt   on_terminal $utf8 cmx -p roc $rivals
unicode-terminal/wide.txt     on_terminal $utf8 cmx -m $wide
unicode-terminal/wide-plain.txt  on_terminal $utf8 cmx -m --color never $wide
svg/labels.svg                cmx -F svg $labels
svg/scores.svg                cmx -F svg -p $curves $scores
svg/probs.svg                 cmx -F svg -P dog -p roc $probs
svg/coverage.svg              cmx -F svg -p coverage $probs
svg/versus.svg                cmx -F svg -n $versus
svg/groups.svg                cmx -F svg -g site -p matrix $scores
svg/rivals.svg                cmx -F svg -p roc,pr,comparison $rivals
svg/trend.svg                 cmx -F svg -g ts/1d $days
markdown/trend.md             cmx -F markdown -g ts/1d $days
html/trend.html               cmx -F html -g ts/1d -p groups $days
html/rivals.html              cmx -F html -p roc $rivals
markdown/report.md            cmx -F markdown $scores
html/report.html              cmx -F html $labels
html/coverage.html            cmx -F html -p coverage $probs
json/coverage.json            cmx -F json -p coverage $probs
json/report.json              cmx -F json $scores
tsv/report.tsv                cmx -F tsv $labels
csv/report.csv                cmx -F csv $scores
prometheus/report.prom        cmx -F prometheus $scores
END
    for format in tsv:tsv csv:csv json:json markdown:md html:html prometheus:prom; do
        local name=${format%:*} suffix=${format#*:}
        cat <<END
$name/labels.$suffix   cmx -F $name -p $label_views $labels
$name/scores.$suffix   cmx -F $name -p $score_views $scores
$name/probs.$suffix    cmx -F $name -p classes,summary $probs
$name/versus.$suffix   cmx -F $name -p summary $versus
$name/groups.$suffix   cmx -F $name -g site -p groups,cells $labels
$name/keys.$suffix     cmx -F $name -g site,old -p groups,cells --columns accuracy $labels
$name/comparison.$suffix  cmx -F $name -p comparison $versus
END
    done
}

# The last digits differ between processors and C libraries, so long fractions keep ten. The escape
# byte becomes \e, so that the files are safe to print.
normalized() {
    awk '{
        rest = $0; line = ""
        while (match(rest, /[0-9]+\.[0-9]+(e[-+][0-9]+)?/)) {
            number = substr(rest, RSTART, RLENGTH)
            line = line substr(rest, 1, RSTART - 1) (RLENGTH > 11 ? sprintf("%.10g", number) : number)
            rest = substr(rest, RSTART + RLENGTH)
        }
        line = line rest
        gsub(/\033/, "\\e", line)
        print line
    }'
}

# matches DIRECTORY: each of its commands succeeds, has no messages and prints its file.
matches() {
    local file command words wanted ran=0 wrong=()
    cp "$DATA"/small/* .
    while read -r file command; do
        [[ $file == "$1"/* ]] || continue
        read -ra words <<<"$command"
        "${words[@]}" </dev/null >out 2>err || fail "status $? from $command" "$(cat out err)"
        [[ ! -s err ]] || fail "messages from $command" "$(cat err)"
        [[ -z $(tail -c 1 out) ]] || fail "no last newline from $command"
        normalized <out >got
        wanted=$BATS_TEST_DIRNAME/expected/$file
        if [[ ${UPDATE:-} == 1 ]]; then
            mkdir -p "${wanted%/*}"
            cp got "$wanted"
        fi
        diff -u "$wanted" got || wrong+=("$file differs: $command")
        ran=$((ran + 1))
    done < <(table)
    ((ran)) || fail "the table has nothing in $1"
    ((${#wrong[@]} == 0)) || fail "${wrong[@]}"
}

@test "text, with plots in ASCII" {
    matches text
}

@test "plots in Unicode" {
    needs_utf8
    matches unicode
}

@test "text on a terminal" {
    needs_terminal
    matches terminal
}

@test "text on a terminal, in Unicode" {
    needs_terminal
    needs_utf8
    matches unicode-terminal
}

@test "tsv" {
    matches tsv
}

@test "csv" {
    matches csv
}

@test "json" {
    matches json
}

@test "markdown" {
    matches markdown
}

@test "html" {
    matches html
}

@test "svg" {
    matches svg
}

@test "prometheus" {
    matches prometheus
}

@test "the table names every expected file once" {
    diff <(table | cut -d' ' -f1 | sort) <(cd "$BATS_TEST_DIRNAME/expected" && printf '%s\n' */* | sort)
}
