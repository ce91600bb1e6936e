#!/usr/bin/env bats
# Replies and renamed labels: --answers, --extract and --map.
load helpers

@test "the rules that find an answer" { cmx-unit answers; }

@test "a reply with no answer is wrong, and no class" {
    given 'a\ta' 'b\tThe answer is b.' 'a\tSorry, I cannot help.'
    try --answers a,b --get classes,accuracy,unanswered
    gives '2 0.666666666667 1'
    try --answers a,b
    shows 'unanswered'
    try --answers a,b -f 1,2 -g 1
    shows 'unanswered'
    given 'a\ta' 'b\tb'
    try --answers a,b
    [[ $output != *unanswered* ]]
}

@test "a truth is never searched, though a reply is spelt like it" {
    given 'Spam.\tSpam.*600' 'spam\tSpam.*600'
    try --answers spam -p cells -F tsv --bare
    gives 'Spam. spam 600' 'spam spam 600'
}

@test "a reply may be longer than a label, and is never a score" {
    given "1\t$(printf 'well %.0s' {1..2000}) the answer is 1" '0\t0.5' '0\t0'
    try --answers 0,1 --get records,bad,unanswered,accuracy
    gives '3 0 1 0.666666666667'
}

@test "--extract takes the group that matches, or the whole match" {
    given '1 tensor(1)' '0 [0]' '1 oops'
    try --extract '\(([0-9]+)\)|\[([0-9]+)' --get accuracy,unanswered
    gives '0.666666666667 1'
    try --extract '[0-9]' --get accuracy,unanswered
    gives '0.666666666667 1'
    try --extract '('
    ends_with 2
    says 'regular expression'
}

@test "extracted fractions are scores, but one among whole numbers is a wrong answer" {
    given '1 tensor(0.93)' '0 tensor(0.2)' '1 tensor(0.1)' '0 0.99'
    try --extract '\((.*)\)' --get records,missing,roc_auc
    gives '3 1 0.5'
    given '18 =18' '3 =3' '7 =2.5' '4 =4'
    try --extract '=(.*)' --get accuracy
    gives 0.75
}

@test "--map renames both sides and --versus once, after extraction" {
    given 'a,a,b' 'b,a,b' '1.0,c,1'
    try -f 1,2 --versus 3 --map a=b,b=c --map 1=c --get accuracy,versus_accuracy,classes
    gives '0.666666666667 0.666666666667 2'
    given '0\tIt is A.\tB!' '1\tIt is B.\tB!'
    try -f 1,2 --versus 3 --answers A,B --map A=0,B=1 --get accuracy,versus_accuracy
    gives '1 0.5'
}

@test "--map leaves scores alone, and renames the columns of --probs" {
    given '1 1' '0 0' '1 0' '0 0.4'
    try --map 0=no,1=yes --get roc_auc
    gives 0.625
    given y,p0,p1 0,0.9,0.1 dog,0.2,0.8
    try -f y --probs 2- --map 0=cat,1=dog -p cells -F tsv --bare
    gives 'cat cat 1' 'dog dog 1'
    try -f y --probs 2- --map 0=dog,1=dog
    ends_with 2
    says 'two columns'
}

@test "--map reads a file of pairs, and refuses what is none" {
    given '0,<=50K' '1,>50K' '1,<=50K'
    rows '# income' '<=50K\t0' '>50K\t1' >table
    rows '<=50K=0' '' '>50K = 1' >pairs
    for map in table pairs '<=50K=0,>50K=1'; do
        try --map "$map" --get classes,recall
        gives '2 0.5'
    done
    rows 'a b' 'c d' 'e' >table
    try --map table
    ends_with 2
    says 'table:3: not a pair'
    try --map a=b,c
    says 'takes pairs'
    try --map a=b,a=c
    says 'two new names'
}

@test "a file of replies keeps its first line" {
    rows 1 0 1 >gold
    given 'I cannot say' 0 1
    try --truth gold --answers 0,1 --get records,unanswered
    gives '3 1'
    given 'my prediction label 1' '0 is my answer' '1 is my answer'
    try --truth gold --answers 0,1 --get records,accuracy
    gives '3 1'
}

@test "a state accepts whole replies and renamed labels with no last newline" {
    printf 'no\tno\nnot sure\tnot sure\nno\tWho knows' >input
    try --answers 'no,not sure' --state replies --get records,bad
    gives '3 0'
    printf 'not 0\nnot not\nno 0' >input
    try --map 0=no --state renamed --get records,bad
    gives '3 0'
    given '1 (0.9)' '0 (0.2)'
    try --extract '\((.*)\)' --state scores
    given '1 (1)'
    try --extract '\((.*)\)' --state scores --get records,roc_auc
    gives '3 1'
}

@test "--examples quotes a reply that gave no answer, however rare" {
    for pair in AB AC BA BC CA CB AB AC BA BC CA CB; do
        printf '{"label":"%s","pred":"%s"}\n' "${pair:0:1}" "${pair:1}"
    done >input
    printf '{"prompt":"%0500d","label":"A","pred":"Who knows?"}\n' 0 >>input
    try --answers A,B,C --examples 1
    shows '"Who knows?"'
}

@test "labels that are only predicted have no row, and a finding" {
    given 'a a' 'b b' 'a maybe'
    try -m
    gives '3 records, 3 classes' '' 'true \ pred a b maybe total' 'a 1 0 1 2' 'b 0 1 0 1' 'total 1 1 1 3'
    try
    shows 'Without them macro F1 is 0.8333, not 0.5556; --answers'
}

@test "the text report mentions a score that it left unused" {
    given y_true,y_pred,score 1,1,0.9 0,1,0.6
    try
    shows '"score" is unused'
}

@test "the samples of lm-evaluation-harness" {
    printf '{"doc_id":%s,"target":"%s","filtered_resps":[["%s","False"],["-2.0","False"],["%s","True"]]}\n' \
        0 0 -0.5 -3.0 1 2 -4.0 -0.1 2 1 -1.0 -3.0 >input
    try -f target --probs filtered_resps --logits --get records,classes,accuracy
    gives '3 3 0.666666666667'
    printf '{"doc_id":%s,"target":"%s","filtered_resps":["%s"]}\n' \
        0 '(A)' 'So the answer is (A).' 1 '(B)' '[invalid]' >input
    try -f target,filtered_resps.0 --answers '(A),(B)' --get accuracy,unanswered
    gives '0.5 1'
}

@test "the output of an OpenAI batch" {
    rows custom_id,label r1,spam r2,ham r3,ham >gold
    printf '{"id":"batch_req_%s","custom_id":"r%s","response":{"body":{"choices":[{"message":{"content":"%s"}}]}}}\n' \
        7 2 'Ham.' 8 1 'This is spam.' >input
    echo '{"id":"batch_req_9","custom_id":"r3","response":null,"error":{"code":"batch_expired"}}' >>input
    try --truth gold -f label,response.body.choices.0.message.content --answers spam,ham \
        --get accuracy,unanswered
    gives '0.666666666667 1'
}
