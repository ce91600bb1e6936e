/* The rules for a field that holds a list, or is spread over columns. */
#include "base/number.h"
#include "record/judge.h"

/* An array under --sets is not one label with brackets in its name, as [UNK] is. */
static bool is_plainly_list(Text text) {
    return text_take(&text, "[") && text.size &&
           (is_digit(text.bytes[0]) || text_take(&text, "\"']"));
}

static bool is_joined(const Decoder *decoder, Role role, size_t row, Text text) {
    return decoder_form(decoder->schema, role) == FORM_JOINED && !is_plainly_list(text) &&
           judge_check(decoder, role, row) != FAULT_NESTED_VALUE;
}

/* An empty cell or string is an empty set where labels are joined, and null is never one. */
static bool is_missing(const Decoder *decoder, Role role, size_t row, Text text) {
    if (decoder_form(decoder->schema, role) != FORM_JOINED)
        return label_means_missing(text);
    const Text raw = text_trim(judge_raw(decoder, role, row));
    return !text.size && !memchr(raw.bytes, '"', raw.size) &&
           (raw.size || decoder->schema->layout.syntax == &JSON_SYNTAX);
}

/* Parses a field into the decoder's list. */
static Fault parse(Decoder *decoder, Role role, size_t row, Text text) {
    const Fault fault = judge_check(decoder, role, row);
    return fault && fault != FAULT_NESTED_VALUE ? fault : list_parse(&decoder->list, text);
}

static Fault read_mark(Decoder *decoder, Text text) {
    const Indicator indicator = list_indicator(text);
    APPEND(decoder->items) = indicator == INDICATOR_MISSING ? NO_ID : indicator;
    return indicator == INDICATOR_OTHER ? FAULT_INDICATOR : FAULT_NONE;
}

/* Turns the marks that were read into the classes that are on. One that is missing spoils all. */
static void list_classes(Decoder *decoder, bool *is_absent) {
    Id *const items = decoder->items.items;
    size_t count = 0;
    for (size_t i = 0; i < decoder->items.count; i++) {
        *is_absent |= items[i] == NO_ID;
        if (items[i] == INDICATOR_ON)
            items[count++] = decoder->classes.items[i];
    }
    decoder->items.count = count;
}

static Fault read_columns(Decoder *decoder, ListReader *reader, size_t row, bool *is_absent) {
    for (size_t i = 0; i < reader->class_count; i++) {
        const size_t column = reader->field.first_column + i;
        const Text raw = judge_raw(decoder, column, row);
        const Fault fault = read_mark(decoder, judge_text(decoder, column, row));
        if (fault)
            return fault;
        if (decoder->items.items[i] != NO_ID && cache_search(&reader->memory->pieces, raw) == NO_ID)
            cache_add(&reader->memory->pieces, raw, decoder->items.items[i]);
    }
    list_classes(decoder, is_absent);
    return FAULT_NONE;
}

static Fault read_one_hot(Decoder *decoder, ListReader *reader, size_t row, bool *is_absent) {
    const Texts *const marks = &decoder->list.items;
    if (marks->count != reader->class_count)
        return FAULT_LIST_LENGTH;
    for (size_t i = 0; i < marks->count; i++)
        if (read_mark(decoder, marks->items[i]))
            return FAULT_INDICATOR;
    list_reader_learn(reader, &decoder->source.rows, row, &decoder->list, decoder->items.items);
    list_classes(decoder, is_absent);
    return FAULT_NONE;
}

/* No label is interned before all are known to be good. Sets leave out the empty ones. */
static Fault read_labels(Decoder *decoder, ListReader *reader, size_t row, bool may_teach) {
    const Texts *const texts = &decoder->list.items;
    for (size_t i = 0; i < texts->count; i++)
        if (texts->items[i].size > LONGEST_LABEL)
            return FAULT_LONG_LABEL;
    const bool is_set = TASKS[decoder->schema->task].cases == CASE_SET;
    const bool is_bare = reader->field.form == FORM_JOINED;
    decoder->taught.count = 0;
    for (size_t i = 0; i < texts->count; i++) {
        const Text text = texts->items[i];
        const Id id = dictionary_intern(&decoder->vocabulary->labels,
                                        rewriter_label(&decoder->rewriter, reader->role, text));
        const bool needs_rules =
            id == EMPTY_ID || rewriting_reads_reply(decoder->schema->rewriting, ROLE_PRED) ||
            (is_bare && (is_plainly_list(text) || !judge_needs_no_rules(decoder, text)));
        APPEND(decoder->taught) = needs_rules ? NO_ID : id;
        if (id != EMPTY_ID || !is_set)
            APPEND(decoder->items) = id;
    }
    if (may_teach)
        list_reader_learn(reader, &decoder->source.rows, row, &decoder->list,
                          decoder->taught.items);
    return FAULT_NONE;
}

static Fault read_joined(Decoder *decoder, ListReader *reader, size_t row, Text text) {
    const Fault fault = judge_check(decoder, reader->role, row);
    if (fault)
        return fault;
    list_split(&decoder->list, text, decoder->schema->set_separator);
    const Texts *const texts = &decoder->list.items;
    const Text last = texts->count ? texts->items[texts->count - 1] : text;
    if (last.size && judge_is_torn(decoder, &decoder->vocabulary->labels,
                                   judge_raw(decoder, reader->role, row), last))
        return FAULT_TORN_LINE;
    return read_labels(decoder, reader, row, true);
}

/* Sets the decoder's items. */
static Fault read_items(Decoder *decoder, ListReader *reader, size_t row, bool *is_absent) {
    const Role role = reader->role;
    decoder->items.count = 0;
    if (reader->field.form == FORM_COLUMNS)
        return read_columns(decoder, reader, row, is_absent);
    const Text text = judge_text(decoder, role, row);
    if ((*is_absent = is_missing(decoder, role, row, text)))
        return FAULT_NONE;
    if (is_joined(decoder, role, row, text))
        return read_joined(decoder, reader, row, text);
    const Fault fault = parse(decoder, role, row, text);
    if (fault)
        return fault;
    return reader->field.form == FORM_ONE_HOT
               ? read_one_hot(decoder, reader, row, is_absent)
               : read_labels(decoder, reader, row, reader->field.form == FORM_LIST);
}

Fault judge_list(Decoder *decoder, IdField field, size_t row) {
    ListReader *const reader = &decoder->readers[field];
    bool is_absent = false;
    const Fault fault = read_items(decoder, reader, row, &is_absent);
    const size_t count = decoder->items.count;
    if (fault)
        return fault;
    if (decoder->run.ids[field]) {
        if (!is_absent && count != 1)
            return FAULT_NOT_ONE_LABEL;
        decoder->ids[field][row] = is_absent ? EMPTY_ID : decoder->items.items[0];
    } else if (is_absent) {
        decoder->ids[field][row] = *list_reader_mend(reader, row, 1) = EMPTY_ID;
    } else {
        Id *const ids = list_reader_mend(reader, row, count);
        for (size_t i = 0; i < count; i++)
            ids[i] = decoder->items.items[i];
        decoder->ids[field][row] = SOME_LIST;
    }
    return FAULT_NONE;
}

bool judge_holds_list(Decoder *decoder, IdField field, size_t row) {
    const ListReader *const reader = &decoder->readers[field];
    const Text text = judge_text(decoder, reader->role, row);
    return reader->field.form == FORM_COLUMNS ? list_indicator(text) <= INDICATOR_ON
                                              : !parse(decoder, reader->role, row, text);
}

Fault judge_single(Decoder *decoder, Role role, size_t row, Text *text) {
    *text = judge_text(decoder, role, row);
    if (!list_opens(*text))
        return judge_check(decoder, role, row);
    const Fault fault = parse(decoder, role, row, *text);
    if (fault || decoder->list.items.count != 1)
        return fault ? fault : FAULT_NOT_SINGLE;
    *text = decoder->list.items.items[0];
    return FAULT_NONE;
}

Fault judge_listed_scores(Decoder *decoder, size_t row, bool *lacks_one) {
    const Text text = judge_text(decoder, ROLE_PROBS, row);
    if (label_means_missing(text)) {
        *lacks_one = true;
        return FAULT_NONE;
    }
    const Fault fault = parse(decoder, ROLE_PROBS, row, text);
    const Texts *const texts = &decoder->list.items;
    if (fault || texts->count != decoder->run.score_count)
        return fault ? fault : FAULT_LIST_LENGTH;
    for (size_t i = 0; i < texts->count; i++) {
        const double score = number_parse(label_trim(texts->items[i]));
        if (isnan(score) && !label_means_missing(texts->items[i]))
            return FAULT_SCORE;
        *lacks_one |= isnan(score);
        decoder->scores.items[i * decoder->run.score_stride + row] = score;
    }
    return FAULT_NONE;
}
