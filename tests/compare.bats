#!/usr/bin/env bats
# Comparing: what the report says of a rival, of several keys, and of time.
load helpers

two_models() {
    rows 'a a*40' 'a a*20' 'b b*30' 'b a*10' 'c c*20' 'c a*2' >new
    rows 'a a*40' 'a b*20' 'b b*30' 'b a*10' 'c c*20' 'c c*2' >old
}

folds() {
    given fold,label,pred '1,a,a*9' 1,a,b '2,a,a*7' '2,a,b*3' '3,a,a*8' '3,a,b*2' "$@"
}

# A month of hours with a gap on the 6th, in which the model fails on the 21st.
month() {
    awk 'BEGIN {
        print "ts,label,pred"
        for (hour = 0; hour < 744; hour++)
            for (i = 0; i < 10 && int(hour / 24) != 5; i++)
                print 1772323200 + 3600 * hour "," i % 2 "," (i + (i < (int(hour / 24) == 20 ? 9 : 1))) % 2
    }' >input
}

lacks() {
    [[ $output != *"$1"* ]] || fail "'$1' in:" "$output"
}

has_row() {
    same_words "$(grep "^${1%% *} " <<<"$output" | tail -n 1)" "$1"
}

@test "the comparison has a row for each metric" {
    two_models
    try new --against old -p comparison --columns accuracy -F tsv
    output=$(cut -f 1-4,7 <<<"$output")
    gives 'metric value rival delta p' \
        'accuracy 0.9016393442623 0.7540983606557 0.1475409836066 0.0001211166381836'
}

@test "the default report ends with who is ahead" {
    two_models
    try new --against old
    shows 'against old, paired by line: 20 fixed, 2 broken'
    [[ ${lines[-1]} == 'This model is ahead of old by 0.1'*' in macro_f1, and that is clear ('* ]]
    try old --against new
    shows 'This model is behind new by 0.1'
    try new --against new
    shows 'This model is level with new in macro_f1 ('
}

@test "a small lead is not called clear" {
    given 'a a a*9' 'a a b*2' 'b a b' 'b b b*9'
    try -f 1,2 --versus 3
    shows 'but that may be chance'
}

@test "a lower error rate is a lead" {
    two_models
    try new --against old -p comparison --columns error_rate
    shows 'This model is ahead of old by 0.1475 in error_rate, and that is clear'
}

@test "the report says when the test is unpaired" {
    two_models
    cmx -F counts old >saved
    try new --against saved
    shows 'against saved, unpaired, since there are only counts'
    lacks fixed
    tac old >backwards
    try new --against backwards
    shows 'against backwards, unpaired, since the records could not be matched'
}

@test "the classes that gained and lost most" {
    two_models
    try new --against old -p comparison --top 1
    has_row 'b 0.8571 0.6667 0.1905 40'
    has_row 'c 0.9524 1.0000 -0.0476 22'
}

@test "examples quote the fixed and the broken records" {
    given 'a a a*3' 'a a b' 'b a b' 'b b b'
    try -f 1,2 --versus 3 --examples 1
    [[ $output == *fixed*':4: a a b'*broken*':5: b a b'* ]] || fail "$output"
}

@test "the comparison takes only plain metrics" {
    two_models
    try new --against old -p comparison --columns delta_mcc
    refuses 'the comparison takes plain metrics'
}

@test "a rival that was misread is doubted" {
    rows 'a a*20' 'b b*20' >new
    rows 'a 0*20' 'b 1*20' >old
    try new --against old
    ends_with 2
    says '--against old: no label is both true and predicted'
}

@test "curves show the rival's too" {
    given y,new,old 1,.9,.7 1,.8,.4 1,.3,.2 0,.4,.6 0,.2,.5
    try -f y,new --versus old -p roc,pr
    shows 'ROC curve, roc_auc 0.8333 against 0.3333'
    shows 'this model'
}

@test "each group is compared" {
    given 'x a a a*9' 'x a a b*3' 'y b a b' 'y b b b*3'
    try -g 1 -f 2,3 --versus 4
    shows 'macro_f1 against field 4'
    try -g 1 -f 2,3 --versus 4 -p comparison --columns accuracy -F tsv
    output=$(cut -f 1,2,5 <<<"$output")
    gives 'group metric delta' 'x accuracy 0.25' 'y accuracy -0.25'
}

@test "predictions with no truth have shares and drift, and no doubts" {
    rows 'a a*50' 'b b*50' | cmx -F counts >saved
    given pred 'a*40' 'b*40' 'z*20'
    try -f ,pred --against saved
    ends_with 0 && is_silent
    shows '100 predictions with no truth'
    has_row 'z 20 0.2000 0.0000 0.2000'
    shows 'drift  0.3287'
    try -f ,pred --against saved --get accuracy
    refuses 'accuracy needs a truth'
    try -f ,pred --against saved --examples 1
    refuses '--examples needs a truth'
    try -f ,pred --against saved -m
    refuses 'the matrix view needs a truth'
}

@test "each key has a column, apart from the other names" {
    given site,class,label,pred A,x,1,1 B,x,1,0
    try -f label,pred -g site,class -p groups --columns accuracy -F tsv
    gives 'site group_class accuracy' 'A x 1' 'B x 0'
    try -f label,pred -g site,class --get records --require 'accuracy>0'
    ends_with 1
    says 'failed in group site=B, class=x'
}

@test "the mean and the spread follow the groups" {
    folds
    try -g fold --columns accuracy
    has_row 'mean 0.8000'
    has_row 'sd 0.1000'
    try -g fold --get groups_mean_accuracy,groups_gap_accuracy
    gives '0.8 0.2'
}

@test "a summary of the groups is required once, and needs every group" {
    folds
    try -g fold --get records --require 'groups_mean_accuracy>=0.8'
    ends_with 0
    try -g fold --get records --require 'groups_min_accuracy>=0.8'
    ends_with 1
    says 'groups_min_accuracy>=0.8 failed: '
    folds 4,,a
    try -g fold --get records --require 'groups_mean_accuracy>=0.8'
    ends_with 1
    says 'undefined in group 4'
}

@test "the worst class passes only if every true class has a value" {
    given 'a a*2' 'b a'
    try --get records --require 'worst_precision>0.5'
    ends_with 1
    says 'undefined for class "b"'
    given 'a a*2' 'a b'
    try --get records --require 'worst_recall>0.5'
    ends_with 0
}

@test "undefined values sort last in either direction" {
    given 'x 0 0' 'y 1 1' 'z 1 0'
    try -g 1 -f 2,3 -p groups --columns recall --sort recall -F tsv
    gives 'group recall' 'z 0' 'y 1' 'x nan'
    try -g 1 -f 2,3 -p groups --columns recall --sort -recall -F tsv
    gives 'group recall' 'y 1' 'z 0' 'x nan'
}

@test "models are not pooled" {
    two_models
    try -g @file old new
    lacks $'\nall '
    shows 'The best by macro_f1 is new, ahead of old'
    try -g @file old new -F json
    [[ $output == '{"by_group":'* ]] || fail "$output"
}

@test "a finding names a group that is worse by more than chance" {
    folds
    try -g fold
    lacks 'worse than the rest'
    folds '4,a,b*10'
    try -g fold
    shows 'Group "4" is worse than the rest by more than chance: accuracy 0.0000 against 0.8000'
}

@test "a month of hours is one plot and its worst rows" {
    month
    try -g ts/1h
    shows 'accuracy over time'
    shows 'the worst 10 of 720 by accuracy'
    (($(grep -c '^2026-03-21T' <<<"$output") == 10 && ${#lines[@]} < 50))
    try -g ts/1h -p groups
    (($(grep -c '^2026-03-..T' <<<"$output") == 720))
    try -g ts/1h -F svg
    [[ $output =~ width=\"[0-9]{3}\" && $output != *'true \ pred'* ]]
}

@test "only groups in time can be drawn" {
    folds
    try -g fold -p groups -F svg
    refuses 'unless the first key is a time'
}

@test "the summary gives F1 with its interval, or says why it has none" {
    two_models
    try new
    grep -qE '^macro_f1 +0\.9062 +95% interval 0\.8[0-9]+ to 0\.9[0-9]+$' <<<"$output" || fail "$output"
    given '1 1 0.5' '1 0 1.5' '0 0 2'
    try -f 1,2 -w 3
    grep -q '^f1 .*its interval is undefined with weights that are not whole' <<<"$output"
}

@test "groups are compared by the metric that sorts them" {
    given 'x a a a*9' 'x a a b*3' 'y b a b' 'y b b b*3'
    try -g 1 -f 2,3 --versus 4 --sort accuracy
    shows 'accuracy against field 4'
}
