#include "record/halves.h"

static bool has_field(const Rows *rows, size_t role) {
    return role < rows->layout->fields.count && rows->layout->fields.items[role].used;
}

static Text raw_field(const Rows *rows, size_t role, size_t row) {
    return has_field(rows, role) ? column_field(rows_column(rows, role), row) : text_of("");
}

static bool is_filled(const Rows *rows, size_t role, size_t row, Buffer *scratch) {
    const Text raw = raw_field(rows, role, row);
    return raw.size && rows->layout->syntax->text(raw, scratch).size;
}

static bool is_placeholder(const Schema *schema, const Rows *rows, size_t role, size_t row,
                           Buffer *scratch) {
    if (rows->layout->syntax == &JSON_SYNTAX || schema->folding.literal)
        return false;
    const Text text = rows->layout->syntax->text(raw_field(rows, role, row), scratch);
    return label_means_missing(label_trim(text));
}

/* Where labels are joined, "" is the empty set, and only null or no key is no set. */
static bool is_empty_set(const Batch *batch, IdField field, size_t line) {
    const Lists lists = batch->lists[field];
    return batch->fate < FATE_BAD && lists.starts && !lists_length(lists, line);
}

/* A line with no truth and an empty prediction is one that the model failed to answer. Where there
 * is no null, a line may have a word such as NA beside the half that it holds. */
LineParts line_parts(const Schema *schema, const Batch *batch, size_t line, Buffer *scratch) {
    Rows *const rows = &batch->source->rows;
    const size_t row = batch->row + line;
    const size_t pred = has_field(rows, ROLE_PRED) ? ROLE_PRED : ROLE_PROBS;
    LineParts parts = {is_filled(rows, ROLE_TRUTH, row, scratch) ||
                           is_empty_set(batch, IDS_TRUTH, line),
                       is_filled(rows, pred, row, scratch) || is_empty_set(batch, IDS_PRED, line),
                       is_filled(rows, ROLE_WEIGHT, row, scratch)};
    if (parts.has_truth && parts.has_prediction) {
        parts.has_truth = !is_placeholder(schema, rows, ROLE_TRUTH, row, scratch);
        parts.has_prediction = !is_placeholder(schema, rows, pred, row, scratch);
    }
    if (!parts.has_truth && has_field(rows, pred))
        parts.has_prediction |= !rows->layout->syntax->has_keys || raw_field(rows, pred, row).size;
    if (batch->fate != FATE_UNWANTED && rows_fault(rows, row) == FAULT_UNWANTED)
        parts.lacked = rows_lacked_filters(rows, row);
    return parts;
}

Batch line_whole(const Batch *batch, size_t line) {
    Batch whole = batch_slice(*batch, line, 1);
    if (whole.fate == FATE_RECORD && ((whole.ids[IDS_TRUTH] && *whole.ids[IDS_TRUTH] == EMPTY_ID) ||
                                      (whole.scores && !batch_is_scored(&whole, 0))))
        whole.fate = FATE_ASIDE;
    return whole;
}

Batch line_half(const Batch *batch, size_t line, LineParts parts) {
    if (batch->fate == FATE_UNWANTED)
        return (Batch){FATE_UNWANTED, 1, 1};
    Batch half = batch_slice(*batch, line, 1);
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (field != IDS_GROUP && (field == IDS_TRUTH) != parts.has_truth) {
            half.ids[field] = nullptr;
            half.lists[field].starts = nullptr;
        }
    if (parts.has_truth)
        half.scores = half.rival_scores = nullptr;
    if (!parts.has_weight)
        half.weights = nullptr;
    half.fate = half.scores && !batch_is_scored(&half, 0) ? FATE_ASIDE : FATE_RECORD;
    return half;
}
