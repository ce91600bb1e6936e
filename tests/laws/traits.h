/* What can be true of a sample. Traits are chosen and applied in this order, so each can depend
 * only on those above it. */
#ifndef CMX_LAWS_TRAITS_H
#define CMX_LAWS_TRAITS_H

#include "util.h"

typedef struct Sample Sample;

typedef enum {
    NO_TRAIT, /* ends a list */

    /* Given by the syntax and the task. */
    TABLE,
    BLANKS,
    TABS,
    CSV,
    SEMICOLONS,
    JSON,
    LOGFMT,
    LOG,       /* a record to a line, and each names its fields */
    IN_STRING, /* the record is the text of a member called log */
    PRETTY,    /* the record is an object on several lines */
    DOCUMENT,  /* the file is one whole, with an opening and an end */
    COLUMNS,   /* an object of lists, of which several in a row are records of sets */
    MATRIX,
    TOKENS, /* a record is a sentence, with a line for each token */
    LABELS,
    SCORES,
    PROBS,
    RANKED,
    SETS,
    SPANS,

    /* The columns, and how they are chosen. */
    HEADER,
    ID,
    TEXT,
    GROUPS,
    WEIGHTS,
    TRUTH_FILE,
    OUTPUT_FIRST,
    BY_NAME,
    BY_NUMBER,
    FROM_END,
    WHERE,
    TWO_KEYS,
    TIME_STEP,

    /* How lists are written and read. */
    JOINED,
    INDICATORS,
    SET_SCORES,
    STRICT,

    /* The records. */
    NUMBERS,
    SORTED,
    HEADER_CLASS,
    NA_CLASS,
    LATE_WORDS,
    LATE_NUMBERS,
    LATE_FRACTION,
    IGNORE,
    LATE_EMPTY,
    LATE_NA,
    POSTGRES_NULL,
    UNKNOWN_TRUTH,
    UNPARTNERED,
    MAPPED,
    REPLIES,

    /* The dialect. */
    CRLF,
    BOM,
    TITLE,
    QUOTED,
    DECIMAL_COMMA,
    BLANK_LINES,
    COMMENTS,
    NO_LAST_NEWLINE,
    MOVING_KEYS,
    REPEATED_HEADER,
    REORDERED_HEADER,
    R_HEADER,
    EXCEL_SEP,
    HADOOP_TAB,
    SHUFFLED,
    CSV_TRUTHS,
    PROSE,

    /* The text column. */
    QUOTES_IN_TEXT,
    MULTILINE_TEXT,
    RAGGED_HASHTAG,
    HASHTAG,
    INCH_MARK,
    LONE_QUOTE,
    SPARK_ESCAPES,
    RAGGED_TEXT,
    WIDE_ROW,
    WIDE_ROW_SKIPPED,

    /* Another model, for --against. */
    RIVAL,
    RIVAL_SHUFFLED,
    RIVAL_SHORT,

    /* Enough lines for threads. */
    BIG,

    TRAIT_COUNT
} Trait;

/* Adds traits that fit the sample's syntax and task, and each other. */
void traits_choose(Sample *sample);

/* Changes the records and names as the traits say. */
void traits_apply(Sample *sample);

const char *trait_name(Trait trait);

/* An awkward trait allows cmx to refuse the input. With none, it has to answer. */
bool trait_is_awkward(Trait trait);
size_t traits_count_awkward(const Sample *sample);

bool traits_give_names(const Sample *sample);
bool traits_have_lists(const Sample *sample);
bool traits_any(const Sample *sample, const Trait *list);

#endif
