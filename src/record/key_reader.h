/* KeyReader: turns one key of a run of rows into the ids of its values. With a step, a value is the
 * name of a bucket, which is written once and then found by the bucket's number. */
#ifndef CMX_RECORD_KEY_READER_H
#define CMX_RECORD_KEY_READER_H

#include "base/stamps.h"
#include "detect/keys.h"
#include "record/batch.h"
#include "record/source.h"
#include "scan/syntax.h"

/* The first rows of a source, once their labels have been judged. */
typedef struct {
    const Source *source;
    size_t count;
    bool *is_uniform; /* these three as in the decoder */
    Fate *fates;
    Fault *faults;
    bool may_be_torn;       /* the source ends in a line with no newline, and that is doubted */
    const double *ordinals; /* what @line is, if the schema has it */
} JudgedRows;

static inline Fate judged_fate(const JudgedRows *rows, size_t row) {
    return *rows->is_uniform ? FATE_RECORD : rows->fates[row];
}

void judged_overrule(const JudgedRows *rows, size_t row, Fate fate, Fault fault);

typedef struct {
    int64_t number;
    Id id; /* EMPTY_ID while it is vacant */
} KeyBucket;

typedef struct {
    Key key;
    Dictionary *values; /* whose first is empty */
    TextCache cache;    /* from raw fields, where there is no step */
    KeyBucket *buckets; /* by the low bits of their numbers */
    StampCache *stamps;
    Buffer scratch;
} KeyReader;

void key_reader_init(KeyReader *reader, Key key, Dictionary *values);
void key_reader_free(KeyReader *reader);

/* Of a key that is a column. */
Column key_reader_column(const KeyReader *reader, const JudgedRows *rows);

/* Rows whose values cannot be read become bad. Those that are not counted may get any id. */
void key_reader_read(KeyReader *reader, const JudgedRows *rows, Id *ids);

#endif
