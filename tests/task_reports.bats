#!/usr/bin/env bats
# Reports on sets, spans and ranked labels, and the notes on labels that look like them.
load helpers

# is_ordinary LABELS...: these get no note, and are called records.
is_ordinary() {
    local label
    for label; do printf '%s\t%s\n' "$label" "$label" "$label" "$label"; done >labels
    try -d '\t' --no-header labels
    shows "$((2 * $#)) records"
    is_silent
}

@test "tags get a note, and are called tokens" {
    given 'B-PER B-PER*5' 'I-PER O*5' 'O O*5'
    try
    shows '15 tokens, 3 classes'
    says '"B-PER" look like tags'
    says --spans
    try -i
    says --spans
    try -l
    shows '15 tokens'
    is_silent
    given 'I-LOC I-LOC*5' 'O O*5' '-100 O*5'
    try
    says --spans
}

@test "hyphens do not make tags" {
    is_ordinary B-cell T-cell NK
    is_ordinary B-cell T-cell O
    is_ordinary I-80 I-95
    is_ordinary A- B- AB O
    is_ordinary e-mail b-side o
}

@test "joined labels get a note that names the separator" {
    given 'a|b\ta*5' 'b\tb*5' 'a\ta|b*5'
    try
    says "--sets '|'"
    try -l
    is_silent
    given 'a;b\ta;b*5' 'b;c\ta;b*5' 'a;c\tb;c*5'
    try
    says "--sets ';'"
    given 'a b\ta*5' 'b c\tb*5' 'a c\tc*5'
    try
    says "--sets ' '"
}

@test "names, paths and genotypes are no sets" {
    is_ordinary AC/DC AC DC
    is_ordinary 'Paris, France' France 'Rome, Italy' Italy
    is_ordinary 'very good' good 'very bad' bad 'not bad'
    is_ordinary animal 'animal;bird' 'animal;fish' 'plant;tree'
    is_ordinary 'A|A' 'A|G' 'G|A' 'G|G'
}

@test "a tiny p is not shown as zero" {
    given 'true pred old' 'a a b*40' 'b b b*40'
    try --versus old -p comparison --columns accuracy
    shows '<0.0001'
    try --versus old -p summary --digits 2
    shows '<0.01'
    try --versus old -p comparison -F html
    shows '&lt;0.0001'
}

@test "a trend of no records says so" {
    given true,pred,ts
    try -F svg -g ts/1d
    shows 'no records to draw'
}
