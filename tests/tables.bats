#!/usr/bin/env bats
# Ruled tables and ready-made matrices.
# shellcheck disable=SC2154 # bats' run sets $stderr
load helpers

lines() {
    printf '%s\n' "$@" >input
}

# The records are "a a", "b a" and "b b".
is_the_table() {
    lines "$@"
    try --get records,bad,recall:b
    gives '3 0 0.5'
}

# The truth 0 has 945 and 5, and the truth 1 has 10 and 40.
is_the_matrix() {
    lines "$@"
    try --get tn,fp,fn,tp
    gives '945 5 10 40'
}

@test "Markdown tables" {
    is_the_table '| label | pred |' '|:--|--:|' '| a | a |' '| b | a |' '| **b** | b |'
    is_silent
    is_the_table 'pred | label' '--- | ---' 'a | a' 'a | b' 'b | b'
    is_the_table 'Results' '```' '| label | text | pred |' '|-|-|-|' '| a | x \| y | a |' \
        '| b | "x, y | a |' '| b | | b |' '```' 'That is all.'
    says 'skipped 2 lines around the table'
}

@test "the tables of psql, MySQL and Spark" {
    is_the_table ' label | pred ' '-------+------' ' a     | a' ' b     | a' ' b     | b' '(3 rows)' ''
    is_silent
    local rule=+-----+----+
    is_the_table $rule '|label|pred|' $rule '|    a|   a|' '|    b|   a|' '|    b|   b|' $rule \
        '3 rows in set (0.00 sec)'
    is_silent
    is_the_table $rule '|label|pred|' $rule '|    a|   a|' '|    b|   a|' '|    b|   b|' $rule \
        'only showing top 3 rows'
    says 'the table is cut short'
}

@test "a bad row of a ruled table has its own line number" {
    lines '| label | pred |' '|---|---|' '| a | a |' '| a | b | c |' '| b | b |' '| b | b |'
    try --strict
    ends_with 2
    [[ $stderr == *'line 4'* || $stderr == *':4:'* ]] || fail "$stderr"
}

@test "a named matrix, with any separator and in any order" {
    is_the_matrix ,0,1 0,945,5 1,10,40
    says 'assumed to be the truth'
    is_the_matrix ';1;0' '0;5;945' '1;40;10'
    is_the_matrix '     0   1' '0  945   5' '1   10  40'
    is_the_matrix '| | 0 | 1 |' '|---|---|---|' '| **0** | 945 | 5 |' '| **1** | 10 | 40 |'
    printf '"",0,1\r\n"0",945,5\r\n"1",10,40' >input
    try --get fp
    gives 5
}

@test "words say which way a matrix lies" {
    is_the_matrix ',True 0,True 1' 'Pred 0,945,10' 'Pred 1,5,40'
    is_silent
    try
    shows 'truth from "true columns"'
    is_the_matrix '        Actual 0  Actual 1' 'Pred 0       945        10' 'Pred 1         5        40'
    is_the_matrix 'pred/true,0,1' 0,945,10 1,5,40
    is_the_matrix '          Reference' 'Prediction   0   1' '         0 945  10' '         1   5  40' \
        '' '  Accuracy : 0.985'
    says 'skipped 1 line around the matrix'
    is_the_matrix 'Actual       0   1   All' 'Predicted' '0          945  10   955' \
        '1            5  40    45' 'All        950  50  1000'
}

@test "totals are left out, and must add up" {
    is_the_matrix ,0,1,Total 0,945,5,950 1,10,40,50
    lines ,0,1,Total 0,945,5,950 1,10,40,51
    try
    refuses 'totals'
    lines ,one,all one,3,1 all,2,4
    try --get classes,records
    gives '2 10'
}

@test "a class that is never predicted may lack its column" {
    lines y_true,0,1 0,3,0 1,0,3 2,1,1
    try --get classes,accuracy
    gives '3 0.75'
}

@test "the matrix reads back whole" {
    lines 'true,pred' a,a a,b b, =c,b '(none),a' 'a,(none)' $'"x\ty\\",b' $'"p\nq, ""r""",total' total,a
    cmx -m -F tsv input >wanted
    for format in tsv csv; do
        cmx -m -F $format input | cmx -m -F tsv | cmp - wanted
    done
    given 'a a*1200' 'a b' 'b b*2'
    for format in text markdown; do
        [[ $(cmx -m -F $format input | cmx --get records,fp -P b) == $'1203\t1' ]]
    done
}

@test "shares are refused, and weights are not" {
    lines ,a,b a,0.75,0.25 b,0.5,0.5
    try
    refuses 'holds shares'
    lines ,a,b a,75%,25% b,50%,50%
    try
    refuses 'holds shares'
    lines ,a,b a,0.9,0.4 b,0.1,0.6
    try
    refuses 'holds shares'
    lines ,a,b a,87.5,12.5 b,40,60
    try
    refuses 'holds shares'
    lines ,a,b a,7.5,2.5 b,5,5
    try --get accuracy
    gives 0.625
}

@test "a second matrix is not dropped" {
    lines ,a,b a,1,2 b,3,4 '' ,a,b a,1,2 b,3,4
    try
    refuses 'another matrix'
}

@test "a bare square" {
    is_the_matrix '[[945   5]' ' [ 10  40]]'
    is_the_matrix 'array([[945,   5],' '       [ 10,  40]], dtype=int64)'
    lines '[[945, 10], [5, 40]]'
    try --syntax matrix -f 2,1 --get fp,fn
    gives '5 10'
    lines '1 2 3' '4 5 6'
    try --syntax matrix
    refuses 'no matrix'
}

@test "records are not taken for a matrix" {
    lines ,0,1 0,1,1 1,0,0 2,1,0 3,1,1
    try --get records,accuracy
    gives '4 0.75'
    lines 1,0,1 0,1,1 1,0,0
    try
    refuses 'cannot tell'
    lines ,label,pred 0,1,1 1,0,1
    try --get records
    gives 2
    lines ,0,1 0,1,1 1,0,0
    try -H -f 2,3 --get records
    gives 2
}

@test "a slow pipe gives the same" {
    lines ,a,b,c a,5,1,0 b,0,4,0 c,0,2,8
    [[ $(dd bs=1 <input 2>/dev/null | cmx --get records) == 20 ]]
    lines '| 0 | 1 |' '|---|---|' '| 1 | 1 |'
    [[ $(dd bs=1 <input 2>/dev/null | cmx --get records) == 1 ]]
}

@test "a matrix of numbered classes right below another is refused" {
    given ,0,1 0,5,1 1,2,7 ,0,1 0,4,2 1,1,8
    try
    refuses 'another matrix follows'
}

@test "distinct pairs with a count are weighted by it, however they arrive" {
    lines true,pred,Freq a,a,6 a,b,1 b,b,3
    try --get records,accuracy
    gives '10 0.9'
    says '"Freq" is taken as its weight'
    [[ $(cat input input | cmx --get records) == 20 ]]
    lines '+-----+----------+-----+' '|label|prediction|count|' '+-----+----------+-----+' \
        '|  1.0|       1.0|    7|' '|  0.0|       1.0|    3|' '+-----+----------+-----+'
    [[ $(dd bs=1 <input 2>/dev/null | cmx --get accuracy) == 0.7 ]]
    lines true,pred,n a,a,6 a,b,1 a,a,3
    [[ $(dd bs=1 <input 2>/dev/null | cmx --get records) == 3 ]]
}

@test "a title says which way a matrix lies" {
    lines 'Matrix (rows=predicted, columns=true)' '   a  b' 'a  3  1' 'b  0  4'
    try --positive a --get recall
    gives 1
    lines 'Confusion matrix, true (columns) by predicted (rows):' '3 1' '0 4'
    try --positive 0 --get recall
    gives 1
    lines 'Matrix (rows=true, columns=predicted):' '     catdog' 'cat  3  1' 'dog  0  4'
    try
    says 'run together'
}

@test "a fence of tildes ends a table" {
    is_the_table '~~~' '| label | pred |' '|-|-|' '| a | a |' '| b | a |' '| b | b |' '~~~' 'That is all.'
    says 'skipped 1 line around the table'
}
