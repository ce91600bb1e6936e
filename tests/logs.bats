#!/usr/bin/env bats
# Logs: JSON after a prefix or inside a string, logfmt, --syntax and --where.

load helpers

RIGHT='{"label":"a","pred":"a"}'
WRONG='{"label":"b","pred":"a"}'

@test "JSON is found after a prefix, and prose is ignored" {
    given "10:00:01,123 INFO [serve] $RIGHT*3" "[pod/x] {main} said \"hi\" $WRONG took 3ms" \
        'Traceback (most recent call last):' 'INFO config {"lr": 0.1}' '' '}'
    try --get records,accuracy,ignored,bad,missing
    gives '4 0.75 3 0 0'
}

@test "a damaged record stays bad" {
    given "INFO $RIGHT*9" 'INFO {"label":"a","pr' 'el":"a","pred":"b"}' "INFO $RIGHT$WRONG" \
        'INFO {"label":"a","meta":{"x":1}' 'l":"a","meta":{"x":1}}' '{label}'
    try --skip-bad --get records,ignored,bad
    gives '9 0 6'
}

@test "a table with JSON or pairs in a cell is still a table" {
    given 'label\tpred\tmeta' "a\tb\t$RIGHT*3" 'b\tb\tlabel=a pred=a'
    try --get accuracy
    gives 0.25
}

@test "a path goes on into a string" {
    given '{"log":"starting\\n"}*200' \
        '{"log":"INFO {\\"label\\": \\"é\\", \\"pred\\": \\"\\\\u00e9\\", \\"w\\": 3 }\\n"}' \
        '{"log":"{\\"label\\":\\"b\\",\\n\\"pred\\":\\"é\\",\\"w\\":1}"}'
    try --get records,accuracy,ignored
    gives '2 0.5 200'
    try -f log.label,log.pred -w log.w --get records,accuracy
    gives '4 0.75'
    rows '{"log":"{\\"label\\":\\"b"}' >>input
    try --skip-bad --get records,bad
    gives '2 1'
}

@test "logfmt has quotes, prefixes and prose" {
    given 'level=info msg="scored \\"it\\" pred=x" pred=a label=a' \
        '10:00 INFO label="not a", pred=a, ms=3' 'label="a" pred=a\r' 'level=warn msg=slow' 'bye'
    try --get records,classes,accuracy,ignored
    gives '3 2 0.666666666667 2'
    rows 'label=a pred="a' 'label=a pred=a pred=b' >>input
    try --skip-bad --get records,bad
    gives '3 2'
}

@test "--syntax settles it" {
    given 'label=a pred=a*2' 'label=b pred=a'
    try --syntax table --no-header -l --get classes
    gives 3
    try --syntax json --get records,ignored
    prints '0 3'
}

@test "a log may open with many plain lines" {
    local record
    for record in "INFO $RIGHT" "$RIGHT" 'label=a pred=a'; do
        given 'starting up*300' '10:00:01,123 INFO loading the model*400' "$record*5"
        try --get records,ignored
        gives '5 700'
        run cmx -f label,pred --get records,ignored < <(cat input)
        gives '5 700'
    done
    given 'a long wait for the model to come up*90000' "$RIGHT"
    try --syntax json --get records,ignored
    gives '1 90000'
}

@test "--where has every operator, and compares numbers as numbers" {
    given day,age,label,pred 2026-01-09,9,a,a 2026-01-30,30.0,a,b 2026-02-01,100,b,b ,,a,a
    local each
    for each in 'age=30 1' 'age!=30 3' 'age<30 1' 'age<=30 2' 'age>30 1' 'age>=9 3' '2>10 2' \
        'day<2026-02 2' 'day~-(09|01)$ 2' 'label=a 3'; do
        try --where "${each% *}" -l --get records,ignored
        gives "${each#* } $((4 - ${each#* }))"
    done
    try --where 'age!=1' -l --get records,ignored
    gives '4 0'
    try --where age=1 --get records,ignored
    prints '0 4'
    try --where 'age > 9' --where label=a -l --get records
    gives 1
}

@test "--where tells long ids apart" {
    given id,label,pred 12345678901234567890,a,a 12345678901234567891,a,a
    try --where id=12345678901234567891 --get records
    gives 1
}

@test "--where refuses what it cannot apply" {
    given split,label,pred test,a,a
    try --where spilt=test
    refuses 'no field "spilt"'
    try --where split
    refuses 'FIELD OP VALUE'
    try --where 'split~('
    refuses 'regular expression'
    given "$RIGHT"
    try --where split=test
    ends_with 2
    says 'no line has the field "split"'
}

@test "fields and task come from the lines that pass" {
    given '{"e":"train","gold":"x","score":0.5}*200' '{"e":"test","label":"a","pred":"a"}*2'
    try --where e=test --get records,accuracy,ignored
    gives '2 1 200'
    given kind,label,pred 'fit,0,0.5*100' 'test,1,2' 'test,2,2' 'test,3,3' 'test,3,3'
    try --where kind=test --get accuracy
    gives 0.75
}

@test "--where leaves headers, blank rows and bad lines what they are" {
    given split,label,pred 'test,a,a*2' split,label,pred ,, train,a,b train,a
    try --where split=test --skip-bad --get records,ignored,bad
    gives '2 1 1'
    says 'skipped 1 repeat'
}

@test "ignored lines count alike every way in" {
    generate 60000 'i % 7 ? "n=" i " keep=" y " label=" t " pred=" p : "tick " i' >input
    local kept way
    kept=$(grep -c keep=1 input)
    for way in -j1 -j3 --window=100000; do
        cmx --where keep=1 "$way" -F counts input >saved
        run cmx --merge --get records,ignored saved
        gives "$kept $((60000 - kept))"
    done
}

@test "ignored lines leave a window, and a reset" {
    given "$RIGHT*9" 'noise*3' "$RIGHT*2" noise "$RIGHT"
    try --window 2 --get records,ignored
    gives '2 1'
    try --every 10 --reset --get records,ignored
    gives '10 3' '2 1'
}

@test "--where may name a column of either file of a join" {
    rows id,label,usage 1,a,public 2,b,private 3,b,public 4,a,public >truth
    given 'loading' 'id=3 pred=a run=x' 'id=2 pred=b run=x' 'id=1 pred=a run=x' 'id=4 pred=a run=y'
    try --truth truth --where usage=public --where run=x --get records,accuracy,ignored
    gives '2 0.5 3'
    try --truth truth --where nowhere=1
    ends_with 2
    says '"nowhere"'
}

@test "a filter that leaves nothing is doubted" {
    rows label,pred,split a,a,test >input
    try --where split=tset --get records,ignored
    [ "$status" = 2 ]
    says 'every line with a truth was ignored'
}
