/* The tasks whose fields hold several labels: sets, ranked labels and tags. */
#ifndef CMX_LAWS_LISTS_H
#define CMX_LAWS_LISTS_H

#include "sample.h"

#define SET_JOINT "+"

void lists_draw_truth(const Sample *sample, Record *record);

/* Mostly as the truth is. A ranking starts with the record's prediction. */
void lists_draw_output(const Sample *sample, Record *record);

/* In a notation that suits the syntax. */
void lists_write(Field *field, const Sample *sample, const Items *items);

/* Bit i says whether it has class i. */
unsigned lists_as_set(const Items *items);

/* The type of the span that starts at this token, or NO_CLASS. Sets `*end` past its last token. */
size_t lists_span_at(const Items *tags, size_t token, bool is_strict, size_t *end);

#endif
