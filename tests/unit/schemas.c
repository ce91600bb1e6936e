#include "check.h"
#include "detect/schema.h"
#include "scan/reader.h"

/* What is decided: the separator (J for JSON), the fields from 1, the task, and H for a header. */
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
    {"Predicted Value,Actual Value\n1,0\n", ", 2,1 open H"},
    {"pred_fraud,is_fraud\n1,0\n", ", 2,1 open H"},
    {"fraud_score,is_fraud\n0.5,0\n", ", 2,1 scores H"},
    {"predictedMood,trueMood\na,b\n", ", 2,1 labels H"},
    {"label,true_mood\na,b\n", "cannot tell which fields"},
    {"prediction,correct\na,True\n", "cannot tell which fields"},
    {",pred\n0,1\n1,0\n", "cannot tell which fields"},
    {"label,pred,text\na,a,\"b c\nd e\nf g\"\n", ", 1,2 labels H"},
    {"\"a,b\"|c\n", "| 1,2 labels"},
    {"sep=;\na,b;c\n", "; 1,2 labels"},
    {"a a\t\nb a\t\n", "  1,2 labels"},
    {"a\t\nb\t\n", "\t 1,2 open"},
    {"\"obs\" \"pred\"\n\"s1\" \"a\" \"b\"\n\"s2\" \"a\" \"b\"\n", "  2,3 labels H"},
    {"target nontarget\ntarget nontarget\n", "  1,2 labels"},
    {"\n\n", "no records"},
};

static void describe(Buffer *out, const Schema *schema) {
    buffer_printf(out, "%c %td,%td %s%s",
                  schema->layout.syntax->has_keys ? 'J' : schema->layout.dialect.separator,
                  schema_field(schema, ROLE_TRUTH)->index + 1,
                  schema_field(schema, ROLE_PRED)->index + 1, TASKS[schema->task].name,
                  schema_has_header(schema) ? " H" : "");
}

static void check_opening(const char *opening, const char *decided, bool is_early) {
    Buffer said = {0};
    Schema *schema = NULL;
    const SchemaOutcome outcome =
        schema_settle(&schema, text_of(opening), &(SchemaOptions){.is_early = is_early}, &said);
    if (outcome == SCHEMA_FOUND)
        describe(&said, schema);
    else if (outcome != SCHEMA_UNCLEAR || !said.size)
        buffer_add_string(&said, outcome == SCHEMA_NO_RECORDS ? "no records" : "wait");
    const char *const got = buffer_string(&said);
    CHECK_THAT(outcome == SCHEMA_UNCLEAR ? strstr(got, decided) != NULL : strcmp(got, decided) == 0,
               "\"%s\" for:\n%s", got, opening);
    schema_free(schema);
    buffer_free(&said);
}

TEST(schemas_are_settled_from_the_opening) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        check_opening(CASES[i].opening, CASES[i].decided, false);
}

TEST(schemas_settle_early_only_on_evidence) {
    check_opening("gt,out\n", "wait", true);
    check_opening("Loading model\nStarting server\n", "wait", true);
    check_opening("true,pred\n", "wait", true);
    check_opening("a a\n", "  1,2 labels", true);
    check_opening("a b\na c\n", "  1,2 open", true);
    check_opening("spam 0.9\n", "  1,2 scores", true);
    check_opening("1 oops\n", "  1,2 open", true);
}
