/* A sample: records whose meaning is known, and how they are to be written. */
#ifndef CMX_LAWS_SAMPLE_H
#define CMX_LAWS_SAMPLE_H

#include "syntax.h"
#include "traits.h"

enum {
    MAX_CLASSES = 5,
    MAX_ITEMS = 6,
    GROUP_COUNT = 3,
    PIECES = 3,
    POSITIVE = 1,   /* the class that a lone score is for */
    CERTAIN = 1000, /* scores are in thousandths, so rankings are exact */
    NO_CLASS = MAX_CLASSES,
};

typedef enum { LACKS_NOTHING, LACKS_TRUTH, LACKS_OUTPUT } Lack;

/* Classes or tags. */
typedef struct {
    uint8_t count, at[MAX_ITEMS];
} Items;

typedef struct {
    size_t truth, prediction, group, weight;
    uint16_t scores[MAX_CLASSES];
    Items truths, outputs; /* where a field is a list */
    Lack lack;
    bool is_absent;  /* the file that would hold what it lacks has no line for it */
    bool is_dropped; /* by --where */
    bool has_odd_text;
    size_t prose; /* the lines with no record that come before it */
} Record;

struct Sample {
    const Syntax *syntax;
    bool has[TRAIT_COUNT];

    const char *classes[MAX_CLASSES];
    size_t class_count;
    size_t ignored; /* or NO_CLASS */
    const char *id_name, *truth_name, *output_name;
    const char *missing_text; /* what stands in a field that a record lacks */
    const char *odd_text;

    Record *records;
    size_t count;
    size_t starts[PIECES + 1]; /* where the records are cut, for ways in that take pieces */

    Sample *rival; /* the same records with other outputs, or null */
};

/* The values of a group's keys, as they are reported. */
const char *sample_first_key(const Sample *sample, size_t group);
const char *sample_second_key(size_t group);

void sample_make(Sample *sample, uint64_t seed);
void sample_free(Sample *sample);

/* Gives a record this truth, and an output that is mostly right, among `count` classes from
 * `first`. */
void sample_draw(const Sample *sample, Record *record, size_t first, size_t count);

#endif
