/* The rules for one row: whether it is a record, and what its fields say. */
#ifndef CMX_RECORD_JUDGE_H
#define CMX_RECORD_JUDGE_H

#include "record/decoder.h"

/* Sets the row's entries in the decoder's run, or its fault. */
Fate judge_row(Decoder *decoder, size_t row);

/* Sets one id of a row that is known to be a record, unless its field has a fault. */
Fault judge_id(Decoder *decoder, IdField field, size_t row);

/* Whether each line of `fields` is a label in the vocabulary. */
bool judge_are_labels(Text fields, const Dictionary *labels);

/* Like 1,234, which is a thousand times more in some countries than in others. */
static inline bool has_doubtful_comma(Dialect dialect, Text raw) {
    while (raw.size && !is_digit(raw.bytes[raw.size - 1]))
        raw.size--;
    return raw.size > 4 && raw.bytes[raw.size - 4] == ',' && dialect.separator != ';' &&
           !(raw.bytes[raw.size - 5] == '0' &&
             (raw.size == 5 || !is_digit(raw.bytes[raw.size - 6])));
}

static inline bool is_weight(double weight) {
    return weight >= 0 && weight <= 1e100;
}

#endif
