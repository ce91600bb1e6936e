/* The rules for one row: whether it is a record, and what its fields say. */
#ifndef CMX_RECORD_JUDGE_H
#define CMX_RECORD_JUDGE_H

#include "record/decoder.h"

/* Sets the row's entries in the decoder's run, or its fault. */
Fate judge_row(Decoder *decoder, size_t row);

/* Sets one id of a row that is known to be a record, unless its field has a fault. */
Fault judge_id(Decoder *decoder, IdField field, size_t row);

/* The same for a field that has a ListReader. */
Fault judge_list(Decoder *decoder, IdField field, size_t row);

/* Whether such a field, unless its labels are joined, is written as it should be. */
bool judge_holds_list(Decoder *decoder, IdField field, size_t row);

/* Sets `*text` to what a list of one holds, or to the field's own if it is no list. */
Fault judge_single(Decoder *decoder, Role role, size_t row, Text *text);

/* Sets a row's scores from the one field that lists them. */
Fault judge_listed_scores(Decoder *decoder, size_t row, bool *lacks_one);

/* Whether a label or a group ends an input that has no last newline, and is only the start of a
 * known one. */
bool judge_is_torn(const Decoder *decoder, const Dictionary *labels, Text raw, Text label);

/* A cached spelling skips these rules, so it must need none of them, in any column. */
bool judge_needs_no_rules(const Decoder *decoder, Text label);

static inline Text judge_raw(const Decoder *decoder, size_t role, size_t row) {
    return column_field(rows_column(&decoder->source.rows, role), row);
}

/* What the syntax says of a field. The text may lie in the decoder's scratch. */
static inline Text judge_text(Decoder *decoder, size_t role, size_t row) {
    return decoder->schema->layout.syntax->text(judge_raw(decoder, role, row), &decoder->scratch);
}

static inline Fault judge_check(const Decoder *decoder, size_t role, size_t row) {
    const Layout *const layout = &decoder->schema->layout;
    return layout->syntax->check(layout->dialect, judge_raw(decoder, role, row));
}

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
