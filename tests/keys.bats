#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# The keys of -g, the fields that no column holds, a rival's scores, and input with no truth.
load helpers

@test "timestamps and their buckets" { cmx-unit moments; }

@test "several keys, spelt either way and in every syntax" {
    rows sex,site,label,pred F,A,1,1 F,B,1,0 M,A,1,1 M,A,0,1 >table
    awk -F , 'NR > 1 { print "sex=" $1, "site=" $2, "label=" $3, "pred=" $4 }' table >logfmt
    awk -F , 'NR > 1 { printf "{\"sex\":\"%s\",\"site\":\"%s\",\"label\":%s,\"pred\":%s}\n", $1, $2, $3, $4 }' table >json
    for file in table logfmt json; do
        try -g sex,site --get accuracy $file
        gives 'F A 1' 'F B 0' 'M A 0.5'
    done
    try -g sex -g site -g sex --get accuracy table
    gives 'F A 1' 'F B 0' 'M A 0.5'
    tail -n +2 table >input
    try -g 2,1 --get accuracy
    gives 'A F 1' 'A M 0.5' 'B F 0'
    try -g sex,town table
    refuses 'there is no field "town"'
    try -g sex,town json
    ends_with 2
    says 'no line has the field "town"'
}

@test "values that hold the joint stay apart" {
    given a,b,label,pred 'x\037y,z,1,1' 'x,y\037z,1,1' 'x\036_y,z,1,1'
    try -g a,b --get records
    [[ $(cut -f 3 <<<"$output" | xargs) == '1 1 1' ]]
}

@test "each key may lie in either file of a pair" {
    rows id,site,w,label 1,A,1,a 2,A,1,b 3,B,1,a >gold
    for order in '1,v1,a 2,v2,a 3,v1,a' '3,v1,a 2,v2,a 1,v1,a'; do
        # shellcheck disable=SC2086
        given id,model,pred $order
        try --truth gold -g model,site -w w --get accuracy --require 'records>0'
        gives 'v1 A 1' 'v1 B 1' 'v2 A 0'
        try --truth <(cat gold) -g site,model --get accuracy
        gives 'A v1 1' 'A v2 0' 'B v1 1'
    done
    rows id,pred 1,a 2,b >m
    try --truth gold -g @file,site --get accuracy m
    gives 'm A 1' 'm B 0'
}

@test "times fall into half-open buckets in UTC" {
    given ts,label,pred 2026-03-01T23:30:00-05:00,a,a '"2026-03-02 04:59:59,999",a,b' \
        2026-03-02T01:00:00+05:30,b,b 2026-03-02,b,b 1772427600,a,a 1772427599999,a,a \
        1772427600000000,a,a 1772427600000000000,a,a
    TZ=JST-9 try -g ts/1h --get records
    gives '2026-03-01T19:00:00Z 1' '2026-03-02T00:00:00Z 1' '2026-03-02T04:00:00Z 3' \
        '2026-03-02T05:00:00Z 3'
    try -g ts/1d --get records
    gives '2026-03-01 1' '2026-03-02 7'
    try -g ts/1w --get records
    gives '2026-02-23 1' '2026-03-02 7'
    try -g @time/15m --get records
    shows $'2026-03-02T04:45:00Z\t2'
    given '2026-03-02T10:00:00Z 1 1' '2026-03-02T10:30:00Z 0 1'
    try -g @time/1h --get accuracy
    gives '2026-03-02T10:00:00Z 0.5'
}

@test "the minutes of a zone have the sign of its hours" {
    given ts,label,pred 2026-03-02T01:00:00-03:30,a,a 2026-03-02T01:00:00-0930,a,a 2026-03-02T12:00:00+05:45,a,a
    try -g ts/15m --get records
    gives '2026-03-02T04:30:00Z 1' '2026-03-02T06:15:00Z 1' '2026-03-02T10:30:00Z 1'
}

@test "a time that cannot be read makes the line bad, and one that is absent has no group" {
    given ts,label,pred 2026-03-02,a,a 03/02/2026,a,a 2026-02-30,a,a ,a,a ts,label,pred
    try -g ts/1d --get records
    ends_with 2
    says ':3: the time is neither'
    says ':4: the time is neither'
    try -g ts/1d --get records --skip-bad
    gives '(none) 1' '2026-03-02 1'
}

@test "numbers round down, and their bands have plain names" {
    given score,label 0.3,1 0.29999,0 0.7,1 -0.05,0 -0.1,0 -0,0 1.1,1
    try -g score/0.1 --get records
    [[ $(xargs <<<"$output") == '-0.1 2 0 1 0.2 1 0.3 1 0.7 1 1.1 1' ]]
    given age,label,pred 19,a,a old,a,a '"1,234",a,a'
    try -g age/10 --get records
    says ':3: the key of -g is no number'
    says ":4: the key's comma"
}

@test "a column that is spelt like a key wins" {
    given 'km/1h,@file,"a,b",label,pred' x,y,z,1,1
    try -g km/1h,@file -g '"a,b"' --get records
    gives 'x y z 1'
    given km/1h,label,pred 2026-03-02T01:00:00Z,a,a 2026-03-02T05:00:00Z,a,b
    try -g km/1h
    [[ $output == "$(sed 's|/1h|_1h|' input | cmx -g km_1h | sed 's|_1h|/1h|g')" ]]
}

@test "steps that do not suit are refused" {
    given ts,label,pred 1,a,a
    for key in ts/0 ts/-1 ts/1y ts/1M ts/h @file/2 @line/1h @time/10; do
        try -g $key
        refuses "cannot take \"$key\""
    done
}

@test "@time is the time that opens a line, for -g and --where" {
    given '[2026-03-02 10:00:01,123] {"label": "a", "pred": "a"}' 'starting up' \
        '2026-03-02 11:59:59 +0100 INFO {"label": "a", "pred": "b"}' \
        '2026-03-02T11:00:00Z {"label": "a", "pred": "a"}'
    try -g @time/1h --get accuracy
    gives '2026-03-02T10:00:00Z 0.5' '2026-03-02T11:00:00Z 1'
    try --where '@time<2026-03-02T11:00' --get records
    gives 2
    try --where '@time>noon'
    refuses '@time takes a time'
    rows 'INFO {"label": "a", "pred": "a"}' >>input
    try -g @time/1h --get accuracy
    ends_with 2
    says ':5: @time needs a time'
}

@test "@file and @line tell inputs and records apart" {
    rows label,pred 'a,a*2' '' 'a,b*3' >one
    rows label,pred 'a,a*4' >two
    try -g @file --get accuracy one ./two
    gives './two 1' 'one 0.4'
    try -g @line/3 --get records,accuracy one two
    gives '0 4 1' '3 5 0.4'
    try --where '@line>2' --where '@file~^o' --get records,accuracy one two
    gives '3 0'
}

@test "threads change no bucket and no record's number" {
    generate 100000 '1772409600 + i "," t "," p ",padding-padding-padding"' >big
    try -f 2,3 -g 1/1d,@line/60000 -j 4 --get records big
    gives '2026-03-02 0 59999' '2026-03-02 60000 26400' '2026-03-03 60000 13601'
    try -f 2,3 -g 1/1d -j 4 --get records big
    gives '2026-03-02 86399' '2026-03-03 13601'
}

@test "--versus reads scores beside scores" {
    given y,new,old 1,0.9,0.7 1,0.8,0.2 0,0.6,0.5 0,0.1,0.3
    try -f y,new --versus old --get roc_auc,rival_roc_auc
    gives '1 0.5'
    try -f y,new --versus old -t 0.25 --get recall,rival_recall
    gives '1 0.5'
    rows 1,0.9, 1,0.9,high >>input
    try -f y,new --versus old --get records,bad --skip-bad
    gives '5 1'
    try --versus old --against input
    refuses '--versus cannot be used with --against'
}

@test "-f ,PRED reads input with no truth, for the drift" {
    rows 'a a*2' 'b b*2' | cmx -F counts >reference
    for text in 'pred\na\nb' '{"pred":"a"}\n{"pred":"b"}' 'at,pred\n1,a\n2,b'; do
        given "$text"
        try -f ,pred --against reference --get drift
        gives 0
        is_silent
    done
    try -f ,pred
    refuses 'needs --against'
    try -f ,pred --truth input --against reference
    refuses 'cannot be used with --truth'
}

@test "a metric of a rival or of groups is refused without them" {
    try --get delta_f1
    refuses 'delta_f1 needs --against or --versus'
    try --require 'groups_sd_f1<1'
    refuses 'groups_sd_f1 needs -g'
    try -g 1 --sort groups_sd_f1
    refuses 'the same for every group'
    try --versus 3 --best delta_f1
    refuses 'one model'
}

@test "a rival's first fraction makes scores, however late it comes" {
    given y,new,old '1,1,1*200' '0,0,0*200' 0,0,0.4
    try -f y,new --versus old --get rival_accuracy,rival_roc_auc
    gives '1 1'
}

@test "under --state, a last key that looks cut short makes its line bad" {
    printf '1,1,x,north\n1,1,y,nor' >input
    try -f 1,2 -g 3,4 --state saved --get records
    ends_with 2
    says 'cut short'
}
