#include "check.h"
#include "detect/schema.h"
#include "scan/reader.h"

/* What is decided: the separator (J for JSON), the fields from 1, the kind, and H for a header. */
static const struct {
    const char *opening, *decided;
} CASES[] = {
    {"a b\nb b\n", "  1,2 labels"},
    {"  a \t b\nb b\n", "  1,2 labels"},
    {"red fox\tred fox\ncat\tcat\n", "\t 1,2 labels"},
    {"a, b\nb, b\n", ", 1,2 labels"},
    {"1;0,5\n0;0,25\n", "; 1,2 scores"},
    {"a|b\nb|b\n", "| 1,2 labels"},
    {"\"a,b\",c\nc,c\n", ", 1,2 labels"},
    {"0 0\n1 1\n", "  1,2 open"},
    {"0 0\n1 0.5\n", "  1,2 scores"},
    {"0.5 0.5\n1.5 0.5\n", "  1,2 labels"},
    {"pred,true\na,b\n", ", 2,1 labels H"},
    {"Y True,Y-Pred\na,b\n", ", 1,2 labels H"},
    {"id,predicted_class,Gold Labels\n1,a,b\n", ", 3,2 labels H"},
    {"label,target,pred\nx,a,b\n", ", 2,3 labels H"},
    {"y,score,pred\n1,0.5,1\n", ", 1,3 open H"},
    {"y_true,score\n1,7\n0,3\n", ", 1,2 scores H"},
    {"guess,actual\na,b\n", ", 2,1 labels H"},
    {"first,second\n1,0\n0,0\n", ", 1,2 open H"},
    {"J,y\ny,y\n", ", 1,2 labels"},
    {"true false\ntrue true\n", "  1,2 labels"},
    {"Results of run 7\n\ntrue,pred\na,b\n", ", 1,2 labels H"},
    {"# made by a tool\na b\nb b\n", "  1,2 labels"},
    {"# #\n#fff #fff\n", "  1,2 labels"},
    {"{\"pred\":\"a\",\"x\":1,\"label\":\"b\"}\n", "J 3,1 labels"},
    {"a b c\nb b c\n", "cannot tell which fields"},
    {"true,gold,pred\na,a,b\n", "several fields could be the truth"},
    {"label,confidence\n1,0.9\n", "cannot tell which fields"},
    {"a\nb\n", "a record needs a truth and a prediction"},
    {"[{\"true\":1}]\n", "jq -c '.[]'"},
    {"[\"a\",\"b\"]\n", "jq -r @tsv"},
    {"Predicted Value,Actual Value\n1,0\n", ", 2,1 open H"},
    {"pred_fraud,is_fraud\n1,0\n", ", 2,1 open H"},
    {"fraud_score,is_fraud\n0.5,0\n", ", 2,1 scores H"},
    {"predictedMood,trueMood\na,b\n", ", 2,1 labels H"},
    {"label,true_mood\na,b\n", "cannot tell which fields"},
    {"prediction,correct\na,True\n", "cannot tell which fields"},
    {",pred\n0,1\n1,0\n", "cannot tell which fields"},
    {"label,pred,text\na,a,\"b c\nd e\nf g\"\n", ", 1,2 labels H"},
    {"\"a,b\"|c\n", "| 1,2 labels"},
    {"\n\n", "no records"},
};

static void describe(Buffer *out, const Layout *layout) {
    static const char *const KINDS[] = {"open", "labels", "scores"};
    buffer_printf(out, "%c %td,%td %s%s",
                  layout->dialect.syntax == SYNTAX_JSON ? 'J' : layout->dialect.separator,
                  layout->picks.items[ROLE_TRUTH].index + 1,
                  layout->picks.items[ROLE_PRED].index + 1, KINDS[layout->kind],
                  layout->has_header ? " H" : "");
}

TEST(layouts_are_decided_from_the_opening) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer opening = {0}, said = {0};
        Layout layout;
        buffer_add_string(&opening, CASES[i].opening);
        pad_buffer(&opening);
        const LayoutOutcome outcome =
            layout_decide(&layout, buffer_text(&opening), &(SchemaOptions){0}, &said);
        if (outcome == LAYOUT_FOUND)
            describe(&said, &layout);
        else if (outcome == LAYOUT_NO_RECORDS)
            buffer_add_string(&said, "no records");
        const char *const got = buffer_string(&said);
        CHECK_THAT(outcome == LAYOUT_UNCLEAR ? strstr(got, CASES[i].decided) != NULL
                                             : strcmp(got, CASES[i].decided) == 0,
                   "\"%s\" for:\n%s", got, CASES[i].opening);
        layout_free(&layout);
        buffer_free(&opening);
        buffer_free(&said);
    }
}
