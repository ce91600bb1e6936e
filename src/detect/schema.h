/* Schema: how one input is to be read. It is settled once, from the opening lines and the options,
 * and never changes while lines are read by it. */
#ifndef CMX_DETECT_SCHEMA_H
#define CMX_DETECT_SCHEMA_H

#include "base/dictionary.h"
#include "base/label.h"
#include "detect/keys.h"
#include "detect/task.h"
#include "scan/syntax.h"

typedef struct Schema Schema;

typedef enum { HEADER_GUESSED, HEADER_PRESENT, HEADER_ABSENT } HeaderRule;

/* With --truth, each file holds a part of each record. */
typedef enum { PART_WHOLE, PART_TRUTH, PART_REST } Part;

typedef struct {
    Text fields[ROLE_PROBS + 1]; /* as the user gave them, or empty */
    char separator;              /* or 0 */
    HeaderRule header;
    TaskId task; /* as -l, -s or --spans says */
    bool has_logits;
    bool wants_ranks; /* as --top-k says */
    Text set_separator;
    Text refusals[TASK_COUNT]; /* of an option that was given, if the task cannot honour it */
    Texts classes;
    Folding folding;
    Text syntax;      /* its name, or empty */
    Texts filters;    /* of --where */
    Texts keys;       /* of -g */
    bool lacks_truth; /* as -f ,PRED says */
    Texts ids;        /* the fields of --id: none, one for both files, or one for each */
    const struct Rewriting *rewriting; /* of labels as they are read, or null */
    bool has_late_truths;              /* on lines of their own, which may be yet to come */

    /* What is known of this input besides its lines. */
    Part part;
    uint32_t foreign_keys; /* a bit for each that the other part has */
    const Schema *truth;   /* for PART_REST */
    TaskId task_so_far;
    bool is_early; /* the opening is short only because no more lines have come yet */
    bool may_grow; /* a longer opening can be had */
} SchemaOptions;

typedef struct {
    bool found;
    SampleLine names;   /* lined up with the records' fields */
    size_t line;        /* in the sample */
    bool is_guessed;    /* from its words alone, which could be labels */
    bool lists_classes; /* as LIBSVM's "labels 4 1 2" does */
} Header;

/* How the truth and the prediction were told apart. */
typedef enum { ORDER_GIVEN, ORDER_ASSUMED, ORDER_KNOWN_NAMES } Order;

/* How a field of labels is written. */
typedef enum {
    FORM_LABEL,
    FORM_LIST,    /* a JSON array, or one in a cell as Python or JSON writes it */
    FORM_SINGLE,  /* a list of one, which stands for its label or score; a longer one is bad */
    FORM_JOINED,  /* by `set_separator` */
    FORM_ONE_HOT, /* a list of 0 and 1, with a place for each of `classes`; in sets, any may be 1 */
    FORM_SCORES,  /* a list with a score for each of `classes`, which is the field ROLE_PROBS */
    FORM_COLUMNS, /* of 0 and 1, one for each of `classes`, from its `first_column` on */
} Form;

/* The layout's fields from ROLE_PROBS on are first the scores, if each class has one, and then the
 * runs of FORM_COLUMNS. The role's own field is the first of its run. */
typedef struct {
    Form form;
    size_t first_column; /* among the layout's fields */
} LabelField;

typedef struct {
    Text class;
    Field field;
} ClassColumn;

typedef LIST(ClassColumn) ClassColumns;

struct Schema {
    Layout layout; /* its fields go by Role */
    TaskId task;
    bool has_logits;
    LabelField label_fields[ROLE_VERSUS + 1]; /* of the truth, the prediction and the rival's */
    ClassColumns runs[ROLE_PROBS];            /* of the roles with a column for each class */
    size_t places;                            /* in lists that have one for each class */
    Text set_separator;
    Order order;
    Form paired_truth_form;  /* that these predictions need of --truth */
    bool shares_columns;     /* with --truth, which is how its run was found */
    bool prefers_scores;     /* to predicted labels, where the names offer both */
    bool is_table_of_counts; /* so it has a weight that no option named */
    Folding folding;
    const struct Rewriting *rewriting;

    size_t sharers;  /* beyond the first, who each free it */
    bool has_halves; /* a line may hold only the truth or only the prediction, and fields of its own
                      */
    bool lacks_truth;
    LIST(Key) keys; /* all of them, or none if this part has none */
    LIST(OriginFilter) origin_filters;

    Sample sample;
    Header header;
    size_t first_row;                  /* of the sample's records */
    size_t start;                      /* bytes before the first record */
    size_t title_lines, comment_lines; /* among those */

    /* The header as it is written, or nothing where a repeat of it could be a record. */
    SampleLine repeatable;

    Texts truths;      /* those of the opening lines */
    Dictionary labels; /* and their predictions too */
    bool truths_are_numeric;
    bool rival_has_words; /* so --versus names labels even beside scores */
    bool shares_a_label;  /* between them, as the words of prose do not */

    Texts classes;         /* of each score, and each place or column of 0 and 1 */
    Dictionary class_keys; /* the same, folded */
    bool probs_by_position;

    Text advice; /* for a note, or empty */
    Arena arena;
};

typedef enum {
    SCHEMA_FOUND,
    SCHEMA_NO_RECORDS, /* but blank lines and comments */
    SCHEMA_ONLY_PROSE, /* of a log, whose lines are all to be ignored */
    SCHEMA_UNCLEAR,
    SCHEMA_TOO_EARLY,
    SCHEMA_TOO_SHORT,    /* a log's records may lie further on; only if it may grow */
    SCHEMA_NEEDS_TRUTHS, /* of --truth, which have not begun */
} SchemaOutcome;

/* `opening` is whole lines, followed by PADDING. Sets `*settled` if it is found; if it is unclear,
 * `why` says "cause; remedy". */
SchemaOutcome schema_settle(Schema **settled, Text opening, const SchemaOptions *options,
                            Buffer *why);
void schema_free(Schema *schema);

static inline Schema *schema_share(Schema *schema) {
    schema->sharers++;
    return schema;
}

/* Whether a record reads the same under both. */
bool schema_equal(const Schema *a, const Schema *b);

static inline const Field *schema_field(const Schema *schema, size_t role) {
    return &schema->layout.fields.items[role];
}

static inline bool schema_has_header(const Schema *schema) {
    return schema->header.found && !schema->layout.syntax->has_keys;
}

/* Whether it has @line, for which lines must be read one by one and in order. */
bool schema_numbers_records(const Schema *schema);

/* Whether the first key has a step of time. A column that is spelt like one has none. */
static inline bool schema_rounds_time(const Schema *schema) {
    return schema->keys.count && schema->keys.items[0].step.seconds;
}

/* Whether --versus names a score rather than a label, under this task. */
static inline bool schema_has_rival_scores(const Schema *schema, TaskId task) {
    return schema_field(schema, ROLE_VERSUS)->used && TASKS[task].needs_threshold &&
           !schema->rival_has_words;
}

void schema_add_class(Schema *schema, Text class);

/* The column of --probs that is about a truth, or NO_ID. */
Id schema_find_class(const Schema *schema, Text truth);

#endif
