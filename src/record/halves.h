/* Which half of a record a line holds, where truths come late. */
#ifndef CMX_RECORD_HALVES_H
#define CMX_RECORD_HALVES_H

#include "record/decoder.h"

typedef struct {
    bool has_truth, has_prediction, has_weight;
    uint8_t lacked; /* as rows_lacked_filters says */
} LineParts;

/* It goes by what is written, so a line that --where drops has its parts too. */
LineParts line_parts(const Schema *schema, const Batch *batch, size_t line, Buffer *scratch);

/* A batch of the one line, set aside if it lacks a truth or a score. */
Batch line_whole(const Batch *batch, size_t line);

/* The same, with only the fields of its half. */
Batch line_half(const Batch *batch, size_t line, LineParts parts);

#endif
