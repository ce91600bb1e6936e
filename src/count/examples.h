/* Examples: a sample of the input lines behind each kind of error. Every line has a fixed random
 * priority and the lowest are kept, so order and threads do not change the sample. */
#ifndef CMX_COUNT_EXAMPLES_H
#define CMX_COUNT_EXAMPLES_H

#include "base/pairs.h"

enum { LONGEST_EXAMPLE = 400 };

typedef struct {
    uint64_t priority;
    Id row, pred; /* of the tally; for a score, `pred` is NO_ID */
    double score;
    const char *file;
    uint64_t line;
    char *bytes;
    size_t size;
} Example;

typedef LIST(Example) Bucket;

typedef struct {
    size_t wanted;     /* per bucket */
    double threshold;  /* or NaN */
    unsigned thinning; /* priorities must have this many leading zeros */
    Pairs ids;
    LIST(Bucket) buckets;
    size_t count;
} Examples;

/* Whether the line would be kept; the place and the text need not be set yet. */
bool examples_want(Examples *examples, const Example *example);
void examples_add(Examples *examples, Example example, Text line);

/* `rows` and `spellings` map the ids of `other` to these. */
void examples_merge(Examples *examples, const Examples *other, const Id *rows, const Id *spellings);

/* Keeps the settings. */
void examples_clear(Examples *examples);

#endif
