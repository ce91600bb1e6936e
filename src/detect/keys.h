/* Keys: the fields of -g, and the fields that no column holds. A lone key that is a plain column is
 * not among them: it is read like a label, by ROLE_GROUP. */
#ifndef CMX_DETECT_KEYS_H
#define CMX_DETECT_KEYS_H

#include "scan/layout.h"
#include "scan/sample.h"

#define FILE_KEY "@file"

enum { MOST_KEYS = 16 };

typedef enum {
    ORIGIN_COLUMN,
    ORIGIN_FILE,
    ORIGIN_LINE,
    ORIGIN_TIME,
    ORIGIN_ELSEWHERE, /* a column of the other file of a pair */
} Origin;

/* All zero if values are not rounded. */
typedef struct {
    int64_t seconds;
    double units, scale; /* a number's is their ratio; both are whole, so multiples are exact */
} Step;

typedef struct {
    Origin origin;
    Text name; /* without the step */
    Step step;
    size_t extra; /* a column's field among the layout's extras */
} Key;

/* A condition of --where on a field that no column holds. A time's number is a Moment. */
typedef struct {
    Origin origin;
    Filter filter;
} OriginFilter;

/* What a field means beside these names, which may be null. One that is spelt like it wins. */
Origin origin_of(Text field, const SampleLine *names);
Key key_parse(Text field, const SampleLine *names);

static inline bool key_has_step(const Key *key) {
    return key->step.seconds || key->step.units > 0;
}

bool keys_are_one_column(const Texts *keys);
bool keys_include(const Texts *keys, const char *field);

#endif
