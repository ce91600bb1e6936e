#!/usr/bin/env bats
# Truths that come late: --id within one stream, and --truth with --follow.
# shellcheck disable=SC2154 # bats' run sets $stderr
load helpers

# events 1 pred '"a"' ...: a JSON line for each id, key and value.
events() {
    printf '{"id":%s,"%s":%s}\n' "$@"
}

LATE=(--id id -f 'label,pred')

@test "halves pair in either order, in JSON, CSV and logfmt" {
    events 1 pred '"a"' 2 label '"b"' 3 pred '"b"' 2 pred '"a"' '"1"' label '"a"' >input
    try --id id --get records,accuracy,pending,missing
    gives '2 0.5 1 0' && is_silent
    given id,label,pred 1,,a 2,b, 3,,b 2,,a 1,a,
    try --id id --get records,accuracy,pending,missing
    gives '2 0.5 1 0'
    given 'id=1 pred=a' 'id=2 label=b' 'id=3 pred=b' 'id=2 pred=a' 'id=1 label=a'
    try "${LATE[@]}" --get records,accuracy,pending,missing
    gives '2 0.5 1 0'
    try "${LATE[@]}"
    shows '1 pending' && shows 'paired by "id"'
}

@test "the report is that of the same records on whole lines" {
    split() {
        awk -F'|' '{ print "{\"id\":" NR "," $2 "}"; truths[NR] = "{\"id\":" NR "," $1 "}" }
            NR > 100 { print truths[NR - 100] } END { for (i = NR; i > NR - 100; i--) print truths[i] }' halves
    }
    compare() {
        generate 3000 "$1" | tr "'" '"' >halves
        run --separate-stderr cmx "${@:2}" -F tsv <(sed 's/|/,/; s/.*/{&}/' halves)
        ends_with 0
        local whole=$output
        split >input
        try --id id "${@:2}" -F tsv
        ends_with 0 && same_words "$(grep -v pending <<<"$output")" "$whole"
        head -n 2000 input | cmx --id id "${@:2}" --state s >/dev/null
        tail -n +2001 input >rest
        try --id id "${@:2}" -F tsv --state s rest
        rm s
        ends_with 0 && same_words "$(grep -v pending <<<"$output")" "$whole"
    }
    local q="'"
    compare "\"${q}label$q:\" t \"|${q}pred$q:\" p" -f label,pred
    compare "\"${q}label$q:\" y \"|${q}score$q:\" s \",${q}old$q:\" rand()" -f label,score --versus old
    compare "\"${q}label$q:\" t \",${q}w$q:\" i % 3 \"|${q}pred$q:\" p \",${q}g$q:\" i % 2" -f label,pred -w w -g g
    compare "\"${q}label$q:\" t \",${q}h$q:\" y \"|${q}pred$q:\" p \",${q}g$q:\" i % 2" -f label,pred -g g,h
    compare "\"${q}label$q:\" y \"|${q}p_0$q:\" 1 - s \",${q}p_1$q:\" s" -f label --probs p_0,p_1
    compare "\"${q}label$q:[\" t \",11]|${q}pred$q:[\" (y ? p : \"\") \"]\"" -f label,pred
    compare "\"${q}label$q:\" t \"|${q}pred$q:[\" p \",\" (p + 1) % 10 \"]\"" -f label,pred --top-k 2
}

@test "a whole line counts at once, in place of a half that waits" {
    given id,label,pred 1,,a 1,b,b 2,a,a
    try --id id --get records,accuracy,pending
    gives '2 1 0'
}

@test "a null prediction is unanswered, and other events are ignored" {
    events 1 pred null 2 pred '"a"' 7 event '"start"' 1 label '"a"' 2 label '"a"' >input
    try "${LATE[@]}" --get records,unanswered,ignored,pending
    gives '2 1 1 0'
}

@test "an id that waits twice is a bad line, and one that was paired is free again" {
    given id,label,pred 1,,a 1,,b 1,a, 1,,b 1,a,
    try --id id --get records,accuracy,bad
    ends_with 2 && prints '2 0.5 1' && says 'stdin:3: a line with this id is still waiting'
    generate 60000 '(i == 1 ? "id,label,pred\n" : "") "x,,a\nx,a,"' >input
    try --id id --get records,pending
    gives '60000 0'
}

@test "a half with no id has no partner" {
    given id,label,pred ,,a ,a, 1,a,a
    try --id id --get records,missing,ignored,pending
    gives '1 1 1 0'
}

@test "ids that never match are an error, unless a later run may match them" {
    events 1 pred '"a"' 2 label '"a"' >input
    try "${LATE[@]}" --get pending
    ends_with 2 && says 'no truth has the id of a prediction'
    try "${LATE[@]}" --get pending --state s
    gives 1 && says '1 truth has no prediction yet'
}

@test "--where takes each field from the half that has it" {
    given '{"id":1,"pred":"a","model":"new"}' '{"id":1,"pred":"b","model":"old"}' \
        '{"id":2,"pred":"b","model":"old"}' '{"id":3,"pred":"b"}' '{"id":4,"pred":"b","model":"new"}' \
        '{"id":5,"pred":"b","model":"old"}' '{"id":5,"pred":"a","model":"new"}' \
        '{"id":1,"label":"a","by":"x"}' '{"id":2,"label":"a","by":"x"}' '{"id":3,"label":"a","by":"x"}' \
        '{"id":4,"label":"a","by":"bot"}' '{"id":5,"label":"a","by":"x"}'
    try "${LATE[@]}" --where model=new --where by=x --get records,accuracy,ignored,pending
    gives '2 1 5 0'
}

@test "a half that lacks the field of --where still lacks it in a later run" {
    given '{"id":1,"pred":"a","model":"new"}' '{"id":2,"pred":"b"}' '{"id":3,"pred":"a"}'
    try "${LATE[@]}" --where model=new --state s --get pending
    gives 3
    given '{"id":1,"label":"a"}' '{"id":2,"label":"a"}' '{"id":3,"label":"a","model":"new"}'
    try "${LATE[@]}" --where model=new --state s --get records,accuracy,ignored,pending
    gives '2 1 1 0'
}

@test "the empty set is a truth" {
    events 1 pred '["a"]' 2 pred '[]' 3 pred '["a","b"]' 3 label '["a","b"]' 1 label '[]' 2 label '[]' >input
    try "${LATE[@]}" --get records,accuracy,fp:a,pending,ignored
    gives '3 0.6666666667 1 0 0'
    events 1 pred '"a"' 2 pred '""' 3 pred '"a|b"' 3 label '"a|b"' 1 label '""' 2 label '""' >input
    try "${LATE[@]}" --sets '|' --get records,accuracy,fp:a,pending,ignored
    gives '3 0.6666666667 1 0 0'
}

@test "a pair with no weight is bad" {
    given id,label,pred,w 1,,a,2 2,,a, 3,,a, 1,a,, 2,a,,3 3,a,,
    try --id id -w w --get records,bad
    ends_with 2 && prints '5 1' && says 'stdin:7: '
}

@test "after --wait a prediction is missing in its group, and its truth is ignored" {
    live "${LATE[@]}" --wait 50ms --every 20ms -g g --get records,pending,missing -q
    rows '{"id":1,"pred":"a","g":"x"}' '{"id":2,"pred":"a","label":"a","g":"x"}' >&5
    reaches 'x 1 0 1'
    events 1 label '"a"' >&5
    finish
    same_words "$(tail -n 1 out)" 'x 1 0 1'
}

@test "when memory is full the oldest give up" {
    generate 200000 '(i == 1 ? "id,label,pred\n" : "") i ",,a"' >input
    rows 1,b, 200000,a, >>input
    try --id id --max-memory 8M --get records,accuracy,pending,missing
    says 'the oldest now count as missing'
    read -r records accuracy pending missing <<<"$output"
    ((status == 0 && records == 1 && accuracy == 1 && pending > 20000 && pending + missing == 199999))
}

@test "halves outlast --reset and a window" {
    given id,label,pred 1,,x 2,,y 3,a,a 4,b,b 5,c,c 6,d,d 2,y, 1,z,
    try --id id --every 2 --reset --get accuracy,classes,pending
    gives '1 2 2' '1 2 2' '0.5 3 0'
    try --id id --window 2 --get accuracy,classes
    gives '0.5 3'
}

@test "a run of predictions alone is saved, and the state then needs --id" {
    events 1 pred '"a b%"' >first
    events 1 label '"a b%"' >second
    try "${LATE[@]}" --state s --get pending first
    gives 1
    try --merge s --get pending
    gives 1
    try -f label,pred --state s second
    refuses 'predictions or truths wait in it'
    try "${LATE[@]}" --state s --get accuracy,pending second
    gives '1 0'
}

@test "a half keeps the time at which it came from run to run" {
    given id,label,pred 1,,a
    try --id id --wait 1h --state s --get pending
    given id,label,pred 2,a,a
    try --id id --wait 1h --state s --get records,pending,missing
    gives '1 1 0'
}

@test "waiting scores do not outlast their classes" {
    given id,label,p_a,p_b 1,,0.9,0.1
    try --id id -f label --probs 3- --state s --get pending
    given id,label,p_a,p_b,p_c 1,a,,, 2,a,0.8,0.1,0.1
    try --id id -f label --probs 3- --state s --get records,missing
    prints '1 1' && says 'the 1 predictions that waited count as missing'
}

@test "an example is the line that made its record whole" {
    given id,label,pred 1,,a 2,,b 2,b, 1,c,
    try --id id --examples 1
    shows '1,c,'
}

@test "a log of truths may begin later, and both go on after a kill" {
    rows id,pred,region 1,a,eu 2,b,eu 3,a,us >preds
    serve preds --truth feedback --state s --get records,accuracy,pending
    reaches '0 nan 3'
    events 2 label '"a"' 4 label '"a"' >feedback
    reaches '1 0 2'
    stop_serving KILL
    mv feedback feedback.1
    events 1 label '"a"' >feedback
    rows 4,a,us 5,a,us >>preds
    serve preds --truth feedback --state s --get records,accuracy,pending
    reaches '3 0.6666666667 2'
}

@test "across logs, a key may be in either, and is the prediction's if it is in both" {
    rows key,pred,day 1,a,mon 2,b,mon >preds
    serve preds --truth feedback --id ref,key -g day,by -F csv -p groups --columns records,accuracy
    rows ref,label,day,by 1,a,tue,x 2,a,tue,x >feedback
    await grep -q '^mon,x,2,0.5,' out
}

@test "truths that came during a stop are paired before --wait ends the wait" {
    events 1 pred '"a"' 2 pred '"a"' >log
    serve log "${LATE[@]}" --state s --get records,pending,missing
    reaches '0 2 0'
    stop_serving
    { generate 100000 '"{\"event\":" i "}"' && events 1 label '"a"'; } >>log
    serve log "${LATE[@]}" --state s --wait 1ms --get records,pending,missing
    reaches '1 0 1'
}

@test "very many halves are saved while the reading goes on" {
    generate 50000 '(i == 1 ? "id,label,pred\n" : "") i ",," p' >log
    serve log --id id --state s --get records,pending
    await cmx --merge s --require 'pending>=50000' >/dev/null 2>&1
    stop_serving KILL
    generate 50000 'i "," p ","' >>log
    serve log --id id --state s --get records,accuracy,pending
    reaches '50000 1 0'
}

@test "what cannot be paired late is refused" {
    given id,label,pred 1,a,a
    try --id id --wait 100
    refuses '--wait takes a time'
    try --wait 1s
    refuses '--wait needs --id'
    try --truth input --wait 1s
    refuses '--wait with --truth needs --follow'
    try --id @line
    refuses '--id @line needs --truth'
    try --id id,label
    refuses '--id takes one field'
    try --id id --sets '|'
    refuses 'an empty cell could be an empty set'
    echo '{"key":1,"pred":"a"}' >preds
    try --follow preds --truth feedback
    refuses 'name the one that pairs the logs with --id'
}

@test "groups and labels that no half needs are forgotten at a reset" {
    { rows id,g,label,pred x,first,,kept && generate 12000 'i ",g" i ",l" i ",l" i' && rows x,,kept,; } >input
    try --id id -g g --every 100 --reset --get records,accuracy -q
    ends_with 0 && same_words "${lines[-1]}" 'first 1 1'
}

@test "NA stands in for the other half in a table, and is a class only on its own" {
    given id,label,pred 1,NA,a 2,,None 3,NULL,b 1,a,NA 2,None,
    try --id id --get records,accuracy,pending
    gives '2 1 1'
    given id,label,pred 1,-,a 1,a,-
    try --id id --get records
    gives 2 && says '--id paired nothing'
}

@test "a key that is left over is not taken for a truth that is yet to come" {
    given '{"id":1,"pred":"a","region":"eu"}'
    try --id id
    refuses 'the opening lines show no truth; name the keys of both halves'
}

@test "each group has its own pending predictions, in a window and in saved counts too" {
    given id,label,pred,g 1,,a,x 2,a,a,x 3,,b,y 4,,b,y 5,,b,y 3,b,,
    try --id id -g g --get records,pending --require 'pending<3'
    gives 'x 1 1' 'y 1 2'
    try --id id -g g --get records,pending --window 1
    gives 'y 1 2'
    cmx --id id -g g -F counts <input >saved
    try --merge saved saved --get pending
    gives 'x 2' 'y 4'
}

@test "a state saved in version 2 still pairs its halves, and keeps its place in a log" {
    cp "$DATA/v2/service.counts" s
    given id,label,score,region 1,1,, 3,,0.1,us
    try --id id -g region -t 0.5 --state s --get records,accuracy,pending
    gives 'eu 1 1 0' 'us 2 0.5 0'
    diff <(grep '^log\|^place' s) <(grep '^log\|^place' "$DATA/v2/service.counts")
}

@test "a line of the predictions' log that has only an id is no prediction" {
    events 1 msg '"received"' 1 pred '"a"' 1 msg '"done"' >preds
    events 1 label '"a"' >feedback
    serve preds --truth feedback -f label,pred --get records,accuracy,pending,ignored,bad
    reaches '1 1 0 2 0'
}

@test "waiting scores keep their classes when those come in another order" {
    given id,label,p_a,p_b,p_c 1,,0.7,0.2,0.1
    try --id id -f label --probs 3- --state s
    given id,label,p_b,p_c,p_a 2,,0.6,0.3,0.1 3,,0.1,0.8,0.1 1,a,,, 2,b,,,
    try --id id -f label --probs 3- --state s --get records,accuracy
    gives '2 1'
    given id,label,p_a,p_b,p_c 3,c,,,
    try --id id -f label --probs 3- --state s --get records,accuracy,log_loss
    gives '3 1 0.363548039673'
}

@test "a whole line that --where drops leaves the half of its id waiting" {
    given id,label,pred,model 1,,a,new 1,a,b,old 1,a,,new
    try --id id -f label,pred --where model=new --get records,accuracy,ignored,pending
    gives '1 1 1 0'
}

@test "with --literal, NA beside a label is a class" {
    given id,label,pred 1,NA,a 2,,a 2,a,
    try --id id -l --get records,pending
    gives '1 1'
    try --id id -l --literal --get records,pending,support:NA
    gives '2 0 1'
}
