#include "check.h"
#include "detect/ids.h"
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

/* It lasts until the next call with the same `side`. */
static Text padded(const char *opening, size_t side) {
    static char copies[2][4096];
    const size_t size = strlen(opening);
    assert(size + PADDING < sizeof copies[side]);
    return (Text){memcpy(copies[side], opening, size + 1), size};
}

static void check_opening(const char *opening, const char *decided, bool is_early) {
    Buffer said = {};
    Schema *schema = nullptr;
    const Text text = padded(opening, 0);
    const SchemaOutcome outcome =
        schema_settle(&schema, text, &(SchemaOptions){.is_early = is_early}, &said);
    if (outcome == SCHEMA_FOUND)
        describe(&said, schema);
    else if (outcome != SCHEMA_UNCLEAR || !said.size)
        buffer_add_string(&said, outcome == SCHEMA_NO_RECORDS ? "no records" : "wait");
    const char *const got = buffer_string(&said);
    CHECK_THAT(outcome == SCHEMA_UNCLEAR ? strstr(got, decided) != nullptr
                                         : strcmp(got, decided) == 0,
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
    check_opening("[1] [1]\n", "wait", true);
    check_opening("a a\n", "  1,2 labels", true);
    check_opening("a b\na c\n", "  1,2 open", true);
    check_opening("spam 0.9\n", "  1,2 scores", true);
    check_opening("1 oops\n", "  1,2 open", true);
}

/* Each option is the word of one: the separator of --sets, "spans", "-s", "-l" or "=PROBS". */
typedef struct {
    const char *truths, *opening, *truth, *pred, *option, *decided;
} ListCase;

#define JSON(truth, pred) "{\"label\":" truth ",\"pred\":" pred "}\n"

/* What is decided: the task, the form and field of each side, and the classes that have places. */
static const ListCase LIST_CASES[] = {
    {.opening = JSON("[\"a\",\"b\"]", "[\"a\"]"), .decided = "sets list@1 list@4"},
    {.opening = JSON("[]", "[]"), .decided = "sets list@1 list@2"},
    {.opening = "gt,out\n\"['a', 'b']\",[]\n", .decided = "sets list@1 list@2"},
    {.opening = "['a' 'b']\t['a']\n[]\t['b']\n", .decided = "sets list@1 list@2"},
    {.opening = "[1 2],[2]\n[3],[]\n", .decided = "sets list@1 list@2"},
    {.opening = "{'a', 'b'}\t('a',)\n", .decided = "sets list@1 list@2"},
    {.opening = "[0, 1]\t[1]\n[0, 1]\t[0, 1]\n[1]\t[]\n", .decided = "sets list@1 list@2"},
    {.opening = "[0 1 1],[0 0 1]\n", .decided = "sets hot@1 hot@2 0 1 2"},
    {.opening = "[0 1 1],[0 0 1]\n[0 1],[0 0 1]\n[0 0 1],[0 0 1]\n",
     .decided = "sets hot@1 hot@2 0 1 2"},
    {.opening = "[0 1 1],[0 0]\n", .decided = "lists of 3 and another lists of 2"},
    {.opening = "[0 1 1],[.1 .9 .8]\n", .decided = "set-scores hot@1 scores 0 1 2"},
    {.opening = JSON("[1,1]", "[0.1,0.8]"), .decided = "set-scores hot@1 label 0 1"},
    {.opening = JSON("[0,1]", "[0.2,0.8]"), .decided = "probs hot@1 label 0 1"},
    {.opening = "y,p_a,p_b\n[0 1],.2,.7\n", .option = "=2-", .decided = "probs hot@1 label a b"},
    {.opening = "y,p_a,p_b\n[1 1],.2,.7\n",
     .option = "=2-",
     .decided = "set-scores hot@1 label a b"},
    {.opening = "y,a,b\n[0 1 0],.2,.8\n", .option = "=2-", .decided = "2 classes, but lists of 3"},
    {.opening = "1,[.2 .8]\n", .decided = "probs label@1 scores 0 1"},
    {.opening = JSON("\"a\"", "[\"b\",\"a\"]"), .decided = "ranked label@1 list@2"},
    {.opening = "[1],[1 2]\n[2],[3 1]\n", .decided = "ranked single@1 list@2"},
    {.opening = "[1],[1 2]\n[2],[3]\n", .decided = "sets list@1 list@2"},
    {.opening = "[1],[1]\n[2],[1]\n", .decided = "open single@1 single@2"},
    {.opening = "1,[0.5]\n", .decided = "scores label@1 single@2"},
    {.opening = "[1],[1]\n", .option = ",", .decided = "sets list@1 list@2"},
    {.opening = "[1 2],[1]\n", .option = "-l", .decided = "labels label@1 label@2"},
    {.opening = "[UNK],[UNK]\n", .decided = "labels label@1 label@2"},
    {.opening = "(0, 5]\t(0, 5]\n[5, 9]\t(0, 5]\n(0, 5]\t[5, 9]\n",
     .decided = "labels label@1 label@2"},
    {.opening = "['a', 'b']\ta\n", .decided = "one field has sets of labels and another has not"},
    {.opening = "[.1 .9],[.2 .8]\n", .decided = "the truth has a fraction for each class"},
    {.opening = "1.5\t['2.5', '1.5']\n", .decided = "ranked label@1 list@2"},
    {.opening = "[1,2] [1]\n[3] [1,2]\n", .decided = "sets list@1 list@2"},
    {"labels\na;b\n", "pred\nb;c\n", .option = ";", .decided = "sets joined@1 joined@1"},
    {nullptr, "a N O O\n\" \" O O\nb N O O\n", "3", "4", "spans", "spans label@-2 label@-1"},
    {.opening = "[\"O\",\"O\",\"O\"]\t[\"O\",\"O\",\"O\"]\n",
     .option = "spans",
     .decided = "spans list@-2 list@-1"},
    {.opening = "[a, b]\t[a]\n", .decided = "sets list@1 list@2"},
    {.opening = "2,[0 0 1]\n", .decided = "-s reads it as a score for each class"},
    {.opening = JSON("[\"B-X\",\"O\"]", "[\"O\",\"O\"]"), .decided = "--spans scores"},

    {.opening = "a;b,a;b\nb;c,a;c\n", .option = ";", .decided = "sets joined@1 joined@2"},
    {.opening = "\"a,b\",a\nb c,b\n", .option = ",", .decided = "sets joined@1 joined@2"},
    {.opening = "a b,a\nb,a b\n", .option = " ", .decided = "sets joined@1 joined@2"},
    {.opening = "0;1;0,0;1;1\n", .option = ";", .decided = "these are rows of 0 and 1"},

    {nullptr, "t_a,p_b,t_b,p_a\n1,0,1,0\n", "t_*", "p_*",
     .decided = "sets columns@3 columns@2 b a"},
    {nullptr, "a,b,a_p,b_p\n1,0,.5,.5\n", "*", "*_p", .decided = "set-scores columns@1 label a b"},
    {nullptr, "t_a,t_b,p_a,p_b\n1,0,1,0\n", "t_*", "p_*", "-s", "set-scores columns@1 label a b"},
    {nullptr, "y,p_a,p_b\na,.5,.5\n", "y", "p_*", .decided = "probs label@1 label a b"},
    {nullptr, "{\"t\":{\"a\":1},\"p\":{\"a\":0}}\n", "t.*", "p.*",
     .decided = "sets columns@2 columns@4 a"},
    {nullptr, "t_a,t_b,p_a\n1,0,1\n", "t_*", "p_*",
     .decided = "\"b\" has a column on one side only"},
    {nullptr, "t_a,p_a,p_c\n1,0,1\n", "t_*", "p_*",
     .decided = "\"c\" has a column on one side only"},
    {nullptr, "t*,p*,tx\na,b,c\n", "t*", "p*", .decided = "labels label@1 label@2"},

    {"id,a,b\n1,0,1\n", "id,b,a\n1,0,1\n", .decided = "sets columns@2 columns@3 a b"},
    {"a,x,b\n0,0,1\n", "b,a\n.5,.5\n", .decided = "set-scores columns@1 label a b"},
    {"0 1 1\n1 0 0\n", "0 1 1\n0 0 0\n", .decided = "sets columns@1 columns@1 0 1 2"},
    {"id=1 a=1 b=0\n", "id=1 b=.5 a=.5\n", .decided = "set-scores columns@2 label a b"},
    {"[x] {\"gold\":[1,2]}\n", "[x] {\"pred\":[]}\n", .decided = "sets list@1 list@1"},
    {"a,b\n0,1\n", "pred\n1\n", .decided = "no two of them are here"},
    {"label,a,b\n1,0,1\n", "pred,a,b\n1,0,1\n", .decided = "open label@1 label@1"},
    {"[1]\n[2]\n", "[1, 2]\n[]\n", .decided = "sets list@1 list@1"},
    {"1 2\n3\n", "1\n2 3\n", .option = " ", .decided = "sets joined@1 joined@1"},

    {.opening = "-DOCSTART- -X- O O\n\n\" \" O O\n, , O O\n# # O O\n",
     .option = "spans",
     .decided = "spans label@-2 label@-1"},
    {.opening = "a,b O O\n, O O\n1,000 B-X O\n",
     .option = "spans",
     .decided = "spans label@-2 label@-1"},
    {.opening = "gold prediction O O\nx y B-X O\n",
     .option = "spans",
     .decided = "spans label@-2 label@-1"},
    {.opening = "pred,gold,word\nO,B-X,a\n", .option = "spans", .decided = "spans label@2 label@1"},
    {.opening = JSON("[\"O\"]", "[\"O\"]"), .option = "spans", .decided = "spans list@1 list@3"},
    {.opening = JSON("[\"O\"]", "\"O\""), .option = "spans", .decided = "lists on every side"},
    {"EU NNP B-X\n", "EU B-X\n", .option = "spans", .decided = "spans label@-1 label@-1"},
};

static SchemaOptions options_of(const ListCase *each) {
    const Text option = text_of(each->option ? each->option : "");
    SchemaOptions options = {
        .fields = {text_of(each->truth ? each->truth : ""), text_of(each->pred ? each->pred : "")},
        .task = text_is(option, "spans") ? TASK_SPANS
                : text_is(option, "-s")  ? TASK_SCORES
                : text_is(option, "-l")  ? TASK_LABELS
                                         : TASK_OPEN};
    if (text_starts_with(option, "="))
        options.fields[ROLE_PROBS] = text_after(option, 1);
    else if (options.task == TASK_OPEN)
        options.set_separator = option;
    return options;
}

static void describe_side(Buffer *out, const Schema *schema, Role role) {
    static const char *const FORMS[] = {[FORM_LABEL] = "label",    [FORM_LIST] = "list",
                                        [FORM_SINGLE] = "single",  [FORM_JOINED] = "joined",
                                        [FORM_ONE_HOT] = "hot",    [FORM_SCORES] = "scores",
                                        [FORM_COLUMNS] = "columns"};
    const Field *const field = schema_field(schema, role);
    buffer_printf(out, " %s", FORMS[schema->label_fields[role].form]);
    if (field->used)
        buffer_printf(out, "@%td", field->index + (field->index >= 0));
}

static void check_lists(const ListCase *each) {
    SchemaOptions options = options_of(each);
    Schema *truth = nullptr, *schema = nullptr;
    Buffer said = {};
    if (each->truths) {
        options.part = PART_TRUTH;
        schema_settle(&truth, padded(each->truths, 1), &options, &said);
        options.part = PART_REST;
        options.truth = truth;
    }
    if (!said.size &&
        schema_settle(&schema, padded(each->opening, 0), &options, &said) == SCHEMA_FOUND &&
        (!truth || ids_choose(truth, schema, &options, true, &said))) {
        buffer_add_string(&said, TASKS[schema->task].name);
        describe_side(&said, truth ? truth : schema, ROLE_TRUTH);
        describe_side(&said, schema, ROLE_PRED);
        for (const Text *class = schema->classes.items;
             class && class < schema->classes.items + schema->classes.count; class++)
            buffer_printf(&said, " %.*s", (int)class->size, class->bytes);
    }
    const char *const got = buffer_string(&said);
    CHECK_THAT(schema ? strcmp(got, each->decided) == 0 : strstr(got, each->decided) != nullptr,
               "\"%s\" for:\n%s", got, each->opening);
    schema_free(schema);
    schema_free(truth);
    buffer_free(&said);
}

TEST(schemas_take_their_task_from_lists_and_columns) {
    for (size_t i = 0; i < COUNT_OF(LIST_CASES); i++)
        check_lists(&LIST_CASES[i]);
}
