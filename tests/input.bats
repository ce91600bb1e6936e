#!/usr/bin/env bats
# Reading: layouts, bad lines, several files and limits.
load helpers

@test "every way of saving a file gives the same counts" {
    local form
    for form in 'a a\nb a\nb b\n' 'a\ta\r\nb\ta\r\nb\tb' 'a;a\rb;a\rb;b\r' 'a | a\n\nb | a\n|\nb | b\n' \
        '\xEF\xBB\xBFtrue,pred\n"a","a"\n b , a\nb,b\n' 'PRED,Actual\na,a\na,b\nb,b\n' \
        'My results\n\nid,y_true,y_pred\n1,a,a\n2,b,a\nid,y_true,y_pred\n3,b,b\n' \
        '# a comment line\na a\nb a\n# and one more\nb b\n' \
        '{"pred":"a","label":"a"}\n{"label": "\\u0062", "x": [1, {}], "pred": "a"}\n{"label":"b","pred":"b"}'; do
        printf '%b' "$form" >input
        try -p cells -F tsv --bare
        gives 'a a 1' 'b a 1' 'b b 1'
    done
}

@test "the title says which columns were chosen by name" {
    try "$DATA/animals.csv"
    shows 'truth from "label", predictions from "prediction"'
}

@test "unclear columns are shown, with the option that settles them" {
    given 'x,a,b' 'y,a,a'
    try
    refuses '(the columns are 1 "x", 2 "a", 3 "b"); choose them with -f'
    try -f -2,-1 --get accuracy
    gives 0.5
    try -f 1,9
    refuses 'no field "9"'
}

@test "-H, --no-header, --skip and -d settle a layout" {
    given 'left right' 'a a'
    try -H --get records
    gives 1
    given 'true pred' 'a a'
    try --no-header --get records
    gives 2
    given 'x y z' 'a b:a b'
    try --skip 1 -d : --get accuracy
    gives 1
}

@test "quoted fields hold separators, quotes and newlines" {
    given 'text,true,pred' '"x,\n""y""","a,b","a,b"' 'z,c,"a,b"'
    try -p cells -F tsv --bare
    gives 'a,b a,b 1' 'c a,b 1'
}

@test "a stray quote in tab-separated text swallows nothing" {
    given '"open\ta\ta' 'shut"\ta\tb'
    try -f 2,3 --get records
    gives 2
}

@test "decimal commas" {
    given '1;0,75' '0;0,25'
    try --get brier
    gives 0.0625
}

@test "five bad lines are shown, all are counted, and the report still comes" {
    given 'a a*20' 'x*7' 'a b'
    try --get records,bad
    ends_with 2
    prints '21 7'
    says 'stdin:25: too few fields'
    run ! says stdin:26
    try --skip-bad -q --get bad
    gives 7
    is_silent
    try --strict
    refuses 'stdin:21:'
}

@test "each file has its own layout" {
    rows 'pred,true' 'a,b' >one
    rows 'b\ta' >two
    given 'b a'
    try -p cells -F tsv --bare one - two
    gives 'b a 3'
    try one absent
    refuses 'absent: No such file'
}

@test "labels and scores do not mix" {
    rows '1 0.5' >one
    rows 'a b' >two
    try one two
    refuses 'two: has labels'
}

@test "JSON paths, other events, null, numbers and booleans" {
    given '{"event":"start"}' '{"y":{"v":1},"p":[true]}' '{"y":{"v":0},"p":[null]}' '{"y":{"v":0},"p":[false]}'
    try -f y.v,p.0 --get records,missing,accuracy
    gives '3 1 0.6666666667'
    try -f y.v,q
    ends_with 2
    says 'no line has the field "q"'
}

@test "JSON lines may differ in spacing and order from one to the next" {
    given '{"true":"a","pred":"a"}*3' '{"true":  "a" ,"pred":"b" }' '{"pred":"a","true":"b"}' '{"true":"a","pred":"a"'
    try -p cells -F tsv --bare
    ends_with 2
    prints 'a a 3' 'a b 1' 'b a 1'
}

@test "what is not lines of text is refused, with how to convert it" {
    printf 'a\0 \0a\0\n\0' >input
    try
    refuses iconv
}

@test "--truth pairs two files, and unequal lengths give both counts" {
    rows 'New York' 'Paris' 'Paris' >gold
    given 'New York' 'New York' 'Paris'
    try --truth gold --get accuracy
    gives 0.6666666667
    given 'Paris*2'
    try --truth gold
    refuses 'has 3 records, but there are 2 predictions'
    given 'Paris*5'
    try --truth gold
    refuses 'has 3 records, but there are 5 predictions'
}

@test "a record, a label or JSON past its limit makes one bad line" {
    { rows 'a a' && head -c 17000000 /dev/zero | tr '\0' x && rows '' 'a a'; } >input
    try --get records,bad
    prints '2 1'
    says 'stdin:2: a record longer than the limit of 16 MiB'
    given 'a a' "a $(printf '%5000s' '' | tr ' ' x)"
    try --get records,bad
    prints '1 1'
    says '4 KiB'
    given '{"true":1,"pred":1}' "{\"x\":$(printf '%300s' '' | tr ' ' '[')"
    try --get records,bad
    prints '1 1'
    says 256
}

@test "too many labels, groups or bytes end the run with a partial report" {
    generate 250000 '"id" i, t, p' >input
    try -f 1,2 -p summary
    ends_with 2
    shows partial
    says 'limit of 200000, as if ids'
    try -g 1 -p groups --top 1
    ends_with 2
    says 'limit of 10000'
    CLASSES=3000 generate 100000 't, p' >input
    try --max-memory 300k -F json -p summary
    ends_with 2
    shows '"partial":true'
    says '--max-memory'
}

@test "quoted text may run over more lines than decide the layout" {
    local text
    text=\"$(rows 'one more line, and then*150')\"
    given 'text,label,pred' "$text,a,a*2" "$text,a,b*20"
    try -p cells -F tsv --bare
    gives 'a a 2' 'a b 20'
}

@test "the rule under a header is no record" {
    given '| true | pred |' '|------|------|' '| a | b |'
    try -p cells -F tsv --bare
    gives 'a b 1'
}

@test "a second header in the other order is bad" {
    given 'y_pred,y_true' '1,0' 'y_true,y_pred' '0,1'
    try
    ends_with 2
    says 'stdin:3: a header with its columns in another order'
}

@test "uniq -c works before any separator" {
    local separator
    for separator in '\t' ',' ';'; do
        rows "red fox${separator}red fox*3" "red fox${separator}cat" | sort | uniq -c >input
        try -w 1 -p cells -F tsv --bare
        gives 'red fox cat 1' 'red fox red fox 3'
    done
}

@test "a comma that may mark thousands makes a weight bad" {
    given 'a,a,"1,234"' 'a,a,"0,125"' 'a,a,"1,5"'
    try -w 3 --get records,bad
    prints '1.625 1'
    says thousands
}

@test "a likely weight, a numbered header and unlike files get a note" {
    given 'true,pred,count' 'a,a,9' 'a,a,2'
    try
    says '-w count'
    given '0,1' '0,0.25' '1,0.75'
    try
    says '-H'
    rows 'pred,true' 'a,b' >one
    given 'a,b'
    try one -
    says 'no header'
}

@test "blanks around a JSON label fold, unless --literal" {
    given '{"true":"A","pred":" A\\n"}'
    try --get accuracy
    gives 1
    try --literal --get accuracy
    gives 0
}

@test "--truth skips empty lines, unless they may be missing values" {
    rows a '' b c >gold
    given a '' b c
    try --truth gold --get records,accuracy
    gives '3 1'
    given a b c
    try --truth gold --get records,accuracy
    gives '3 1'
    given a x b ''
    try --truth gold
    refuses 'empty ones in other places'
}

@test "--truth takes neither an id nor a probability for a leading label" {
    rows '1\ta' '2\tb' '3\tb' >gold
    given '1\tb' '2\ta' '3\tb'
    try --truth gold --get classes,accuracy
    gives '2 0.3333333333'
    rows 1 0 >gold
    given '0.2 0.8' '0.6 0.4'
    try --truth gold
    refuses 'choose them with -f'
    rows 'PassengerId,Survived' '892,1' '893,0' >gold
    given 'PassengerId,Survived' '892,1' '893,1'
    try --truth gold --get accuracy
    gives 0.5
    try --truth gold -f 2,2 --get accuracy
    gives 0.5
}

@test "--max-memory holds for the whole process" {
    [[ -x /usr/bin/time ]] || skip 'no time(1)'
    /usr/bin/time -f %M -o idle cmx --version >/dev/null 2>&1 || skip 'no GNU time'
    (($(<idle) < 4000)) || skip 'an emulator or a sanitizer takes memory of its own'
    awk 'BEGIN { for (i = 0; i < 1000; i++) { printf "%d %d", i % 365, i % 300
        for (j = 0; j < 300; j++) printf " %.4f", rand(); print "" } }' >input
    run --separate-stderr /usr/bin/time -f %M -o peak cmx -g 1 -f 2 --probs 3- --max-memory 40M input
    ends_with 2
    says --max-memory
    (($(tail -n 1 peak) < 50 * 1024))
}
