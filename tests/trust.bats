#!/usr/bin/env bats
# No confident wrong number: one test for each kind of fault that the laws close. The property test
# in tests/laws tries their combinations.
# shellcheck disable=SC2154 # bats' run sets $status, $output and $stderr
load helpers

# cycle N ROWS...: the rows in turn, N times over.
cycle() {
    BLOCK=$(rows "${@:2}") awk -v n="$1" 'BEGIN { while (n--) print ENVIRON["BLOCK"] }'
}

# doubts TEXT: status 2 and a message with TEXT, with or without a report.
doubts() {
    ends_with 2 && says "$1"
}

# gives_or_doubts LINES...: for input that cmx need not understand, but must not misread.
gives_or_doubts() {
    if ((status == 2)); then says cmx:; else gives "$@"; fi
}

# saved FILE NAMES: these metrics of saved counts.
saved() {
    try --merge "$1" --get "$2"
}

is_partial() {
    try --merge "$1" -p summary -F json
    shows '"partial":true'
}

# Law 1: every line is accounted for.

@test "records, missing, bad and ignored add up to the lines of data" {
    given 'gold;pred' 'ok;ok*30' 'ok;no*4' 'no;no*9' ';ok*3' 'lonely*2' 'skip;ok*5' '' 'gold;pred' 'no;'
    try --ignore skip --skip-bad --get records,missing,bad,ignored
    gives '44 3 2 5'
}

@test "a note counts the titles, repeated headers and comments that were left out" {
    given 'Nightly' 'gold,pred' 'a,a*80' 'gold,pred' 'b,b*10' '#resumed' 'b,a*10'
    try --get records,accuracy
    gives '100 0.9'
    says header
    says comment
}

@test "a class named like a header is a class, even on the first line" {
    cycle 40 label other other other >gold
    cycle 40 label label other other >input
    try --truth gold --get records,accuracy
    gives '160 0.75'
    cycle 40 'actual\tforecast' 'forecast\tforecast' 'actual\tactual*2' >input
    try --get records,accuracy
    gives_or_doubts '160 0.75'
}

@test "a line that equals the header only in some fields is a record" {
    { rows 'target;score' && cycle 50 'target;0.75' 'decoy;0.25' 'target;0.125'; } >input
    try -P target --get records,roc_auc
    gives '150 0.5'
    { rows 'label\tp_label\tp_other' && cycle 50 'label\t0.25\t0.75' 'other\t0.25\t0.75'; } >input
    try -f label --probs 2,3 --get records,support:label
    gives '100 50'
}

@test "a header that comes again in another order is an error" {
    given 'kind;p_x;p_z' 'x;0.75;0.25*70' 'z;0.25;0.75*9' 'kind;p_z;p_x' 'x;0.25;0.75*9'
    try -f kind --probs p_x,p_z --get accuracy
    doubts order
    given 'gold\tpred\tsite' 'a\tb\tu*70' 'b\tb\tu*9' 'site\tpred\tgold' 'u\tb\ta*9'
    try --get accuracy
    doubts order
}

@test "a header may hold a name twice if the fields are chosen by number" {
    { rows 'kind\tn\tkind' && cycle 12 '0\t7\t0' '1\t8\t1' '1\t9\t0' '0\t6\t0'; } >input
    try -f 1,3 --get records,classes,accuracy
    gives '48 2 0.75'
}

@test "a # line whose chosen fields are known labels is a record" {
    cycle 30 'so good up up' 'meh down down' '#tbt what a year up down' '#1 down down' >input
    rows '# end of the first batch' >>input
    try -f -2,-1 --get records,accuracy
    gives '120 0.75'
    cycle 30 'red,warm,warm' '#00f,cold,warm' 'teal,cold,cold' '#f00,warm,warm' >input
    try -f 2,3 --get records,accuracy
    gives '120 0.75'
}

@test "a row of another width than the rest is bad" {
    { cycle 45 'one;up;up' 'two;down;down' && rows 'this; that;up;up*6'; } >input
    try -f 2,3 --skip-bad --get records,bad,classes,accuracy
    gives '90 6 2 1'
    { cycle 45 'up\tup\tx' 'down\tdown\ty' && rows 'up\tdown*2'; } >input
    try -f 1,2 --get records,bad
    ends_with 2
    prints '90 2'
}

@test "blanks, --truth files and counting from the end allow ragged rows" {
    given 'up up x*70' 'down down y*9' 'up down and so on'
    try -f 1,2 --get records,bad
    gives '80 0'
    given 'x,up,up*70' 'y,down,down*9' 'well, yes,up,down'
    try -f -2,-1 --get records,bad
    gives '80 0'
    rows 'up\tx*70' 'down\ty*9' 'up\ty\tz' >gold
    given 'up*70' 'down*10'
    try --truth gold -f 1,1 --get records,bad
    gives '80 0'
}

@test "a lone quote that swallows records is doubted" {
    cycle 40 '1;said;V;V' '2;";P;P' '3;no;D;V' '4;way;N;N' '5;";P;P' >input
    try -f 3,4 --get records,accuracy
    gives_or_doubts '200 0.8'
}

@test "ordinary quoted text over several lines is not doubted" {
    cycle 40 '"Hello,\nit broke, again, today\nBye",bug,bug' 'thanks,praise,bug' 'wow,praise,praise*2' >input
    try -f 2,3 --get records,accuracy
    gives '160 0.75'
}

@test "R's header, which is one field short" {
    { rows 'gold\tpred\tfold' && cycle 20 'r1\ta\ta\tb' 'r2\tb\tb\ta' 'r3\tb\ta\ta' 'r4\ta\ta\tb'; } >input
    try --get records,accuracy
    gives '80 0.75'
    try -f gold,fold --get records,accuracy
    gives '80 0'
}

@test "PostgreSQL's null is missing" {
    given '1\t0.75*3' '0\t0.25*3' '\\N\t0.5' '1\t\\N*2'
    try --get records,missing,bad,roc_auc
    gives '6 3 0 1'
}

@test "Spark's escaped quotes, and a backslash that ends a field of plain CSV" {
    { rows 'text,gold,pred' && cycle 15 '"a \\"b\\", c",x,x' '"\\"d\\"",y,x' 'e,y,y*2'; } >input
    try --get records,classes,accuracy
    gives '60 2 0.75'
    { rows 'path,gold,pred' && cycle 15 '"C:\\tmp\\",x,x' '"D:\\",y,x' 'e,y,y*2'; } >input
    try --get records,classes,accuracy
    gives '60 2 0.75'
}

@test "Excel's sep= line is no record" {
    printf 'sep=;\r\nup;up\r\ndown;up\r\ndown;down\r\nup;up\r\n' >input
    try --get records,bad,classes,accuracy
    gives '4 0 2 0.75'
}

@test "the tab that Hadoop leaves at the end of a line is no separator" {
    cycle 15 '1,0.75\t' '0,0.25\t' >input
    try --get records,roc_auc
    gives '30 1'
    cycle 15 'k up up\t' 'l down up\t' 'm down down\t*2' >input
    try -f -2,-1 --get records,accuracy
    gives '60 0.75'
}

@test "white space around a number in a JSON string" {
    given '{"label":1,"score":" 0.75\\n"}*2' '{"label":0,"score":"0.25 "}*2'
    try --get records,brier
    gives '4 0.0625'
}

# Law 2: the way in changes nothing.

@test "threads lose no record when numbers with a fraction follow words" {
    rows 'up,up' 'down,down' >words
    generate 1500000 'i % 2 "," (i > 2e5 && i % 3e4 == 0 ? 0.25 : i % 2)' >numbers
    local jobs
    for jobs in 1 3; do
        try -j "$jobs" --get records words numbers
        prints 1500002
    done
}

@test "NA is a label in every way in, once a truth is a word" {
    { rows '0,0*50' '1,1*50' && cycle 10 'None,None' 'Some,Some'; } >input
    local way
    for way in '-j 1' '--window 500' '--window 1h' '--every 500'; do
        # shellcheck disable=SC2086 # an option and its value
        try $way --get records,missing,classes,accuracy
        gives '120 0 4 1'
    done
}

@test "a late fraction makes scores of what was saved as whole numbers" {
    rows '1 1*40' '0 0*40' '0 1*20' >early
    rows '1 0.75*10' '0 0.25*10' >late
    try --get records,roc_auc early late
    gives_or_doubts '120 0.8285714285714286'
    cmx --state counts early >/dev/null
    try --state counts --get records,roc_auc late
    gives_or_doubts '120 0.8285714285714286'
}

@test "a header that comes long before its records still names the classes" {
    live -f kind --probs 2,3 --every 20ms --get records,accuracy
    rows 'kind\tp_up\tp_down' >&5
    await has_lines 3
    cycle 40 'up\t0.75\t0.25' 'down\t0.25\t0.75' >&5
    finish
    ends_with 0
    last_line_is '80 1'
}

@test "--ignore at the merge equals --ignore on the lines" {
    cycle 10 '0 .5 .3 .2' '1 .2 .5 .3' '1 .2 .3 .5' '2 .3 .2 .5' '2 .5 .3 .2' >lines
    cmx -f 1 --probs 2- -F counts lines >shard
    try -f 1 --probs 2- --ignore 0 --get records,ignored,accuracy lines
    gives '40 10 0.5'
    try --merge --ignore 0 --get records,ignored,accuracy shard
    gives '40 10 0.5'
}

@test "pieces that lost a header with the prediction first are not read the other way round" {
    { rows 'Predicted\tActual' && cycle 10 'x\tx' 'z\tx*3' 'z\tz'; } >one
    cycle 30 'x\tx' 'z\tx*3' 'z\tz' >two
    try --get recall:x one two
    gives_or_doubts 0.25
    cmx -F counts one >shards
    cmx -F counts two >>shards
    saved shards recall:x
    gives_or_doubts 0.25
}

@test "sorted input is not refused before its positive class comes" {
    given 'gold\tprob_wolf' 'cat\t0.125*150000' 'dog\t0.25*150000' 'wolf\t0.75*50'
    try --get records,roc_auc
    gives '300050 1'
}

@test "--truth never scores ids in another order as wrong answers" {
    local id
    for id in uuid filename; do
        rows "$id,label" 'k1,a' 'k2,b' 'k3,b' 'k4,a' >gold
        given "$id,pred" 'k2,b' 'k1,a' 'k4,a' 'k3,b'
        try --truth gold --get accuracy
        gives_or_doubts 1
    done
    tail -n +2 gold >bare
    given 'k2,b' 'k1,a' 'k4,a' 'k3,b'
    try --truth bare -f 2,2 --get accuracy
    gives_or_doubts 1
}

# Law 3: a name means one thing.

@test "a name that two columns have is refused" {
    given 'gold;gold;pred' 'a;b;a' 'b;a;b'
    try -f gold,pred
    doubts gold
    given 'gold\tpred\tsite\tsite' 'a\ta\tu\tv' 'b\tb\tu\tw'
    try -g site
    doubts site
}

@test "an absent field is refused, though another is only late" {
    given '{"gold":1,"out":1}*90' '{"gold":0,"out":0,"mass":2}'
    try -f gold,out -w mass -g regoin
    doubts regoin
}

@test "an absent field of live input is named by the first report" {
    live -f gold,out.lable --every 5 --get records
    # In a subshell, since cmx may stop reading.
    (rows '{"gold":"a","out":{"label":"a"}}*200' >&5) || true
    await grep -q out.lable err
    finish
    ends_with 2
}

@test "a second -g is not dropped, and the last plain setting wins" {
    given 'gold,pred,site,day' 'a,a,east,mon' 'b,b,west,tue'
    try -g site -g day --get records
    if ((status == 2)); then says -g; else gives 'east mon 1' 'west tue 1'; fi
    try -F json -F tsv -p cells --bare
    gives 'a a 1' 'b b 1'
}

@test "a class that an option names and the input lacks gets a note" {
    given 'a a*3' 'b b*2' 'c a'
    local option
    for option in --ignore --exclude --classes; do
        try "$option" unicorn --get records
        gives 6
        says unicorn
    done
    try -P unicorn
    says unicorn
}

@test "a label spelt (none) stays apart from no prediction" {
    given 'gold;pred' 'x;x*4' 'x;*3' 'x;(none)*2'
    try -p cells -F tsv --bare
    ends_with 0
    [[ $(cut -f 1,2 <<<"$output" | sort -u | wc -l) -eq 3 ]]
    try -m -F csv
    [[ -z $(tr , '\n' <<<"${lines[0]}" | sort | uniq -d) ]]
    try -p cells -F json
    [[ $(grep -o '"pred":"[^,]*' <<<"$output" | sort -u | wc -l) -eq 3 ]]
    try -p matrix,cells -F prometheus
    [[ -z $(awk '!/^#/ { $NF = ""; print }' <<<"$output" | sort | uniq -d) ]]
}

# Law 4: a result that no model would give is doubted.

@test "no record with a prediction is doubted" {
    { rows 'gold,pred' && cycle 15 'up,' 'down,'; } >input
    try --get accuracy
    doubts predict
}

@test "no line with both fields is doubted" {
    cycle 15 '{"id":1,"score":0.75}' '{"id":1,"gold":1}' >input
    try -f gold,score
    doubts cmx:
    { rows 'gold,pred' && cycle 15 ',up' 'up,' ',down' 'down,'; } >input
    try
    doubts cmx:
}

@test "a whole row of a table is not taken for one label" {
    cycle 15 '0,1,1' '1,0,0' >gold
    cycle 15 '0,1,0' '1,0,0' >input
    try --truth gold --get classes
    gives_or_doubts 3
    cycle 20 'x' 'z' | paste -s -d ';' - >gold
    cycle 20 'x' 'x' | paste -s -d ';' - >input
    try --truth gold --get records
    gives_or_doubts 40
}

@test "a truth that looks missing and is never predicted is doubted" {
    local mark
    for mark in '?' NA; do
        given 'up\tup*15' 'down\tdown*15' "$mark\\tdown*10"
        try --get records,accuracy
        gives_or_doubts '30 1'
    done
    given 'EU\tEU*15' 'NA\tNA*15' 'NA\tEU*10'
    try --get records,accuracy
    gives '40 0.75'
}

@test "beside scores, a third truth that looks missing or misspelt is doubted" {
    given 'sick,0.75*15' 'well,0.25*15' 'null,0.875*15'
    try -P sick --get roc_auc
    gives_or_doubts 1
    given 'sick,0.75*15' 'well,0.25*15' 'Sick,0.875*15'
    try -P sick --get roc_auc
    doubts Sick
    given 'sick,0.75*15' 'well,0.25*15' 'tired,0.125*15'
    try -P sick --get roc_auc
    gives 1
}

@test "truths that are all distinct are no doubt if --probs has each as a class" {
    awk 'BEGIN {
        for (i = 0; i < 120; i++) {
            printf "%d", i
            for (k = 0; k < 120; k++) printf " %s", k == i ? 0.881 : 0.001
            print ""
        }
    }' >input
    try -f 1 --probs 2- --get records,accuracy
    gives '120 1'
}

@test "a rival's scores are not compared as labels" {
    cycle 15 '1,1,1' '0,0,0' '1,1,0.75' >input
    try -f 1,2 --versus 3 --get versus_accuracy
    gives_or_doubts 1
}

@test "the weighted kappas need numbers, or --classes with every class" {
    given 'cold cold' 'warm cold' 'hot warm' 'hot hot'
    try --get kappa_linear
    prints nan
    says --classes
    try --classes cold,warm --get kappa_linear
    prints nan
    try --classes cold,warm,hot --get kappa_linear
    gives 0.5
    given '1 1' '2 1' '3 2' '3 3'
    try --get kappa_linear
    gives 0.5
}

@test "a single class has the same Brier score with or without a predicted label" {
    given '1;0.5' '1;0.75'
    try --get brier
    gives 0.15625
    given '1;1;0.5' '1;1;0.75'
    try -f 1,2,3 --get brier
    gives 0.15625
    given '0;0;0.5' '0;0;0.25'
    try -f 1,2,3 --get brier
    gives 0.15625
}

@test "JSON writes infinity as the largest double" {
    given 'up,0.75*3' 'down,0.25*3'
    try -P up -p thresholds,roc -F json
    shows 1.7976931348623157e
    run ! shows 1e999
}

# Law 6: a gate passes only on evidence.

@test "a group with no usable record fails a gate" {
    given 'gold,pred,site' 'a,a,east*15' 'b,b,east*15' ',a,west*5'
    try -g site --require 'accuracy>=0.5'
    ends_with 1
    says west
}

@test "a truth with no score fails a gate, unless a condition names missing" {
    given '{"label":1,"score":0.75}*9' '{"label":0,"score":0.25}*9' '{"label":0,"score":null}*2'
    try --require 'average_precision>0.5'
    ends_with 1
    says missing
    try --require 'average_precision>0.5' --require 'missing<3'
    ends_with 0
    try --require 'average_precision>0.5' --require 'missing<2'
    ends_with 1
}

@test "a score with no truth fails no gate" {
    given '1,0.75*9' '0,0.25*9' ',0.5*2'
    try --require 'roc_auc>0.5'
    ends_with 0
}

@test "the interval of 0/0 is 0 to 1" {
    given 'ok ok*25' 'fault ok*5'
    try -P fault --get precision_low,precision_high
    gives '0 1'
    try -P fault --require 'precision_high>=0.9'
    ends_with 0
    try -P fault --require 'precision_low>=0.1'
    ends_with 1
}

@test "a perfect sample has an interval of some width" {
    given '1,0.875' '1,0.75' '1,0.625' '0,0.375' '0,0.25' '0,0.125'
    try --require 'roc_auc>=1' --require 'roc_auc_high>=1'
    ends_with 0
    try --require 'roc_auc_low>0.98'
    ends_with 1
}

@test "a gate holds over the whole error range of an approximate ranking" {
    generate 20000 'y, s' >input
    try --bins 1024 --get roc_auc,roc_auc_error
    local auc error
    read -r auc error <<<"$output"
    [[ $error != 0 ]]
    try --bins 1024 --require "roc_auc>=$auc"
    ends_with 1
    try --bins 1024 --require 'roc_auc>=0.6'
    ends_with 0
}

# Law 7: what is saved is whole, and says what it is.

@test "counts that an error cut short are marked partial" {
    rows 'a a*5' >one
    mkdir folder
    try -F counts one folder
    ends_with 2
    [[ -n $output ]] || return 0
    echo "$output" >counts
    is_partial counts
}

@test "counts that a signal cut short before a regular file are marked partial" {
    rows 'a a*5' >first
    rows 'b b*5' >last
    mkfifo in
    cmx -F counts first in last >out 2>err 3>&- &
    # shellcheck disable=SC2034 # for `send` and `await_exit`
    pid=$!
    exec 5>in
    send TERM
    await_exit
    exec 5>&-
    is_partial out
}

@test "a state refuses another kind of record" {
    rows 'up up*2' 'down up' | cmx --state counts >/dev/null
    given 'up up 0.75' 'down down 0.25'
    try -f 1,2,3 -P up --state counts
    doubts cmx:
    saved counts records
    gives 3
    rows '0 0.75 0.25' '1 0.25 0.75' | cmx -f 1 --probs 2- --state probs >/dev/null
    given '0 1' '1 0'
    try --state probs
    doubts cmx:
    saved probs records,accuracy
    gives '2 1'
}

@test "a state refuses other named fields" {
    given '{"gold":"a","old":"b","new":"a"}' '{"gold":"b","old":"b","new":"b"}'
    try -f gold,old --state counts
    ends_with 0
    try -f gold,new --state counts
    doubts old
    try -f gold,old --state counts --get records,accuracy
    gives '4 0.5'
}

@test "a failed run saves nothing that its retry would count again" {
    rows 'a a*4' 'b b' >one
    try --state counts one absent
    ends_with 2
    try --state counts -o absent/report one
    ends_with 2
    try --state counts --get records one
    gives 5
}

@test "a run whose report cannot be written saves nothing" {
    [[ -w /dev/full ]] || skip 'there is no /dev/full'
    rows '1 0.75*4' '0 0.25' >one
    status=0
    cmx --state counts -F json one >/dev/full || status=$?
    ends_with 2
    try --state counts --get records one
    gives 5
}

@test "no message or report lands in the state when a standard stream is closed" {
    rows 'a,a*2' 'b,b' | cmx --state counts >/dev/null
    rows 'a,a' ',a' | cmx --state counts >/dev/null 2>&-
    saved counts records,missing
    gives '4 1'
    rows 'a,a' 'torn' | cmx --state counts --strict >&- 2>&- || true
    saved counts records,missing
    gives '4 1'
}

@test "under --state, a last line that was cut inside a known label is bad" {
    { cycle 3 'approve,approve' 'reject,reject' && printf 'reject,rej'; } >input
    try --state counts --get records,bad,classes
    ends_with 2
    prints '6 1 2'
    { cycle 3 'approve,approve' 'reject,reject' && printf 'reject,defer'; } >input
    try --state other --get records,bad,classes
    gives '7 0 3'
}

@test "a signal ends a run that has outlasted its --truth file" {
    rows 'a*10' >gold
    live --truth gold
    yes a >&5 2>/dev/null 3>&- &
    # More than a pipe holds, so the truths have run out by the time it is written.
    (rows 'a*200000' >&5) || true
    send TERM 2>/dev/null || true
    await_exit
    exec 5>&-
    ((status == 2 || status == 143))
}

@test "--truth takes no first number from rows of labels" {
    cycle 30 '1 0 1' '0 1 0' >gold
    cycle 30 '1 1 0' '0 1 1' >input
    try --truth gold --get accuracy,micro_recall
    gives '0 0.666666666667'
    rows '2\t0\t1\t1\t2' | tee gold >input
    try --truth gold --get accuracy
    refuses -f
    cycle 30 '1 1:0.5 7:1' '0 2:1' >gold
    cycle 15 '1 0.75' '0 1' '1 0.5' '1 0.5' >input
    try --truth gold --get records,accuracy
    gives '60 0.75'
}

@test "a report that has forgotten records calls none a stray" {
    { cycle 10 a,a c,d d,c && rows 'a,a*30' c,d 'a,a*9'; } >input
    try --every 40 --reset --get records,bad
    gives '40 0' '30 0'
}

@test "a JSON line with another known key than the chosen one is bad" {
    given '{"label":"a","pred":"a"}*80' '{"label":"a","prediction":"a"}*20' '{"label":"a"}*20' '{"score":1}'
    try --skip-bad --get records,bad,accuracy
    gives '100 20 0.8'
    given '{"label":1,"score":0.25}*70' '{"label":0,"score":0.25,"pred":0}*2'
    try --get records
    doubts 'another key'
    given '{"label":1,"pred":1,"score":0.75}*75' '{"label":0,"score":0.5}*25'
    try --get records,accuracy
    gives '100 0.75'
}

@test "a comment that has a record's width is a comment" {
    { rows '# seed 42' && cycle 50 'a a 1' 'b b 1'; } >input
    try -w 3 --get records,classes
    gives '100 2'
    { rows '# seed 42' && cycle 50 'x 1 .9' 'y 0 .1'; } >input
    try -f 2,3 -P 1 --get records,roc_auc
    gives '100 1'
    for fold in 1 2 3 4 5; do rows "# fold$fold" '1 1*10' '0 0*10'; done >input
    try --get records,classes
    gives '100 2'
    { cycle 50 '1 .9' '0 .1' && rows '# done'; } >input
    try --get records,bad
    gives '100 0'
    for epoch in 1 2 3; do rows "# epoch $epoch" '0 .9 .1*50' '1 .1 .9*50'; done >input
    try -f 1 --probs 2- --get records,classes,accuracy
    gives '300 2 1'
    given 'the DT DT*70' '# SYM SYM*4' '# # #' '# NN DT*25'
    try -f 2,3 --get records,accuracy
    gives '100 0.75'
}

@test "lines that all hint at a truth and a prediction are no header" {
    cycle 30 'y_true=1 y_pred=1' 'y_true=0 y_pred=0' >input
    try --syntax table --get records
    doubts 'no label is both'
}

@test "booleans pair with 1 and 0 when only some predictions are numbers" {
    cycle 30 True,True False,False True,1 False,0 >input
    try --get records,classes,accuracy
    gives '120 2 1'
}

@test "a row of totals is doubted under -w" {
    given 'a a 1*50' 'b b 1*50' 'total 100 100'
    try -w 3 --get accuracy
    doubts totals
    given a,a,40 b,a,30 Total,,70
    try -w 3 --get accuracy
    doubts totals
    try -w 3 --ignore Total --get records
    gives 70
}

@test "a group whose weights are all 0 fails a gate" {
    cycle 20 a,a,A,1 b,a,B,0 >input
    try -f 1,2 -g 3 -w 4 --require 'accuracy>=0.9'
    ends_with 1
    says 'group B'
}

@test "a full stop is missing among numbers, and a tag among words" {
    given '1 0.75*10' '0 0.25*10' '. 0.9*5'
    try --get records,missing,roc_auc
    gives '20 5 1'
    given 'NN NN*10' 'DT DT*5' '. NN*5'
    try --get records,accuracy
    gives '20 0.75'
}

@test "under --state, a last line that was cut inside a known group is bad" {
    { rows 'a,a,europe*6' && printf 'a,a,eur'; } >input
    try -f 1,2 -g 3 --state counts
    doubts 'cut short'
}

@test "a tab at the end is a separator where the rest of the line is one label" {
    { rows 'New York\t*70' && cycle 35 'New York\tNew York' 'Paris\tParis'; } >input
    try --get records,classes,accuracy
    gives '140 2 0.5'
}

@test "a header may come again with another name for its ids" {
    { rows id,true,pred && cycle 5 1,a,a 2,b,a && rows idx,true,pred '1,a,b*10'; } >input
    try --get records,accuracy
    gives '20 0.25'
    says '1 repeat'
    [[ $stderr != *above* ]]
}

@test "a table in a Markdown fence reads as it does bare" {
    run -0 --separate-stderr cmx --get records,accuracy <<<$'```csv\nlabel,pred\na,a\nb,a\n```'
    [ "$output" = $'2\t0.5' ]
}

@test "a line that ends before the fields that its header names is bad" {
    given ts,site,n,true,p 2026,,pred
    try -g n
    ends_with 2
    says 'too few fields'
}

@test "lines that are left out after the last record reach -o and saved counts" {
    given label,pred a,a a,b ,a x,a
    try --ignore x --every 2 --get records,missing,ignored -o report
    same_words "$(<report)" '2 1 1'
    cmx --ignore x --every 2 --reset -F counts <input >counts
    try --merge --ignore x --get records,missing,ignored counts
    gives '2 1 1'
}

@test "the first fraction may be on a line that starts with #" {
    given 'a 1 1*40' 'b 0 0*40' '#c d e 0 0.4'
    try -f -2,-1 --get records
    gives 81
}

@test "a truth file may be one column from psql, or bare lists" {
    rows ' label ' '-------' ' a' ' b' '(2 rows)' >truth
    given a a
    try --truth truth --get records,accuracy
    gives '2 0.5'
    rows "['a', 'b']" '[]' "['b']*3" "['a', 'b']*4" >truth
    given "['a', 'b']*9"
    try --truth truth --get records,micro_recall
    gives '9 1'
}

@test "a record that starts like a footer counts in a table of several columns" {
    given text,label,pred ------,-----,---- x,a,a '3 rows of seats,b,b'
    try --get records
    gives 2
}
