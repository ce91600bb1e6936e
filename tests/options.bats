#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets $stderr
# The command line: help, slips and refusals.
load helpers

@test "--help opens with examples" {
    try --help
    [[ ${lines[1]} == *'model | cmx'* ]]
}

@test "a slip suggests the nearest name" {
    try --get acuracy
    refuses 'did you mean accuracy?'
    try --require 'auc>0.5'
    refuses 'did you mean roc_auc?'
    try -p matirx
    refuses 'did you mean matrix?'
    try -F jsno
    refuses 'did you mean json?'
    try --treshold 1
    refuses 'did you mean --threshold?'
}

@test "other tools' names for a metric suggest ours" {
    local pair
    for pair in f1_macro=macro_f1 auroc=roc_auc pr_auc=average_precision sensitivity=recall tpr=recall \
        ppv=precision acc=accuracy AUROC=roc_auc F1-score=f1 precision_weighted=weighted_precision \
        eval_accuracy=accuracy val/acc=accuracy roc_auc_ovr_weighted=weighted_roc_auc tpr_low=recall_low \
        f1_samples=samples_f1 delta_f1_macro=delta_macro_f1 neg_log_loss=log_loss logloss=log_loss \
        brier_score_loss=brier matthews_corrcoef=mcc cohen_kappa_score=kappa qwk=kappa_quadratic \
        quadratic_weighted_kappa=kappa_quadratic mIoU=macro_jaccard tnr:cat=specificity; do
        try --get "${pair%=*}"
        refuses "did you mean ${pair#*=}?"
    done
}

@test "-h fits a screen, and --help has every option that it has" {
    cmx -h >short
    (($(wc -l <short) <= 23))
    grep -q -e '-f, --fields' short
    cmx --help >whole
    run ! grep '.\{81\}' short whole
    [[ $(grep -vxFf whole short) == 'cmx --help lists every option'* ]]
    grep -q -e --zero-division whole
}

@test "-o takes the format from the name, unless -F or --get gives one" {
    local pair
    given 'a a*3' 'a b'
    for pair in r.html=html R.HTM=html r.md=markdown r.svg=svg r.json=json r.csv=csv r.tsv=tsv \
        r.counts=counts r.txt=text r.html.old=text html=text; do
        cmx -o "${pair%=*}" <input
        cmx -F "${pair#*=}" <input | diff - "${pair%=*}"
    done
    cmx -o r.prom <input
    grep -q '^cmx_accuracy{report="r"} 0.75$' r.prom
    cmx -o r.json -F text <input
    cmx <input | diff - r.json
    cmx -o r.json --get accuracy <input
    cmx -o r.csv --get accuracy,records <input
    [[ $(cat r.json r.csv) == $'0.75\n0.75,4' ]]
    try -o r.counts -m
    refuses 'cannot be used with -F counts'
}

@test "--digits rounds for programs too, but not a threshold or a tiny p" {
    given '1 0.625*200' '0 0.625*100'
    try --digits 2 --get accuracy,records,threshold -t 0.625
    [[ $output == $'0.67\t300\t0.625' ]]
    try --digits 2 -F csv -c --columns precision --bare
    [[ ${lines[1]} == 1,0.67 ]]
    try --digits 3 -F json -p summary
    shows '"accuracy":0.667,'
    given 'a a*200' 'a b*100' 'b b*300'
    try --digits 1 -F prometheus -n
    shows '{true="a",pred="a"} 0.7'$'\n'
    try --digits 2 --get baseline_p
    [[ $output == [1-9].*e-* ]]
}

@test "--digits rounds the figure of a failure, as far as it still fails" {
    given 'a a*2' 'a b'
    try --digits 2 --require 'accuracy>0.9' --require 'accuracy>=0.667'
    says $'accuracy>0.9 failed: accuracy is 0.67\n'
    [[ $stderr == *'accuracy>=0.667 failed: accuracy is 0.6667' ]]
}

@test "a bad or missing value names its option" {
    local words
    for words in '--every 5x' '--every 1M' '--top 0' '--digits 99' '--confidence 95' '--cost fp' '--max-memory big' \
        '--delimiter ab' '--require accuracy' '--fields 1' '--best roc_auc' '--threshold'; do
        # shellcheck disable=SC2086 # the words are to be split
        try $words
        refuses "${words%% *}"
    done
}

@test "options that cannot work together are refused by name" {
    local first second
    while IFS=, read -r first second; do
        # shellcheck disable=SC2086 # the words are to be split
        try $first $second
        refuses "${first%% *}"
        says "${second%% *}"
    done <<'END'
--state s,--window 5
--merge,--group 1
--threshold 1,--best f1
--get f1,-F json
--examples 1,-F tsv
--watch,--output o
--every 5,-F counts
--strict,--skip-bad
--sets ;,--spans
--spans,--scores
--merge,--sets ;
END
}

@test "what a task cannot honour is refused by name, once the task is known" {
    local file option
    rows "['a', 'b']\t['a']\t0.5" >sets
    rows "a\t['a', 'b']\t0.5" >ranked
    rows '[1, 1]\t[0.2, 0.9]\t0.5' >scored
    rows 'B-X\tO\t0.5' >tags
    while IFS=, read -r file option; do
        # shellcheck disable=SC2086 # the words are to be split
        try -f 1,2 $file $option
        refuses "${option%% *} cannot be used with"
    done <<'END'
sets,--threshold 0.5
sets,--best f1
sets,--cost fp=2
sets,--top-k 2
sets,--top-score 3
sets --sets ;,--answers a,b
ranked,--threshold 0.5
ranked,--top-score 3
scored,--best f1
scored,--cost fp=2
tags --spans,--logits
tags --spans,--extract B
tags --spans,--id 3 --truth tags
tags,--top-k 2
END
    try -f ,1 sets --against sets
    refuses '-f ,PRED cannot be used with sets'
    try --spans=lenient
    refuses '--spans takes =strict'
}

@test "completions load in their shells" {
    cmx --completions bash >script
    completes() {
        # shellcheck disable=SC2016 # for the inner shell
        run -0 bash -c '. ./script; COMP_WORDS=(cmx "$@"); COMP_CWORD=$#; _cmx; echo "${COMPREPLY[@]}"' - "${@:2}"
        prints "$1"
    }
    completes roc,calibration -p roc,cal
    completes json --format = js
    completes json --format=js
    completes strict --spans =
    completes --format --spans --forma
    needs zsh
    cmx --completions zsh | zsh -n
    needs fish
    fish_completes() {
        run -0 fish -c "cmx --completions fish | source; complete -C 'cmx $2' | cut -f 1"
        shows "$1"
    }
    fish_completes prometheus '-F pro'
    fish_completes --format=json --format=js
    fish_completes calibration '-p cal'
    fish_completes --print=roc,calibration --print=roc,cal
    fish_completes --spans=strict --spans=st
    fish_completes script '--spans scr'
}

@test "an option that names one thing is refused twice, unless both say the same" {
    local option first second
    while read -r option first second; do
        try "$option" "$first" "$option" "$second"
        refuses "$option"
        says "twice, as \"$first\" and \"$second\""
    done <<'END'
-f 1,2 2,1
-w 3 4
-d , ;
-o a b
-P a b
-t 0.2 0.8
--truth a b
--state a b
--classes a,b c
--versus 3 4
--best f1 mcc
--top-k 2 5
--every 5 5s
END
    try --cost fp=2 --cost fn=3,fp=4
    refuses '--cost gives fp twice'
    given 'a a x' 'a b x'
    try -g 3 --group=3 -f 1,2 -f 1,2 --get accuracy
    gives 'x 0.5'
}

@test "lists given twice add up, and the last of a plain setting wins" {
    given '1 1' '1 0*2' '0 1' '0 0*2'
    try --get tp --get cost --cost fp=5 --cost fn=100
    gives '1 205'
    try -F json -F csv -j 1 -j 2 --color always --color never --get tp,fn
    gives 1,2
    try -c --columns recall --digits 6 --digits 1 --bare
    shows ' 0.3'$'\n'
}
