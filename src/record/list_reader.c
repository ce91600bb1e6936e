#include "record/list_reader.h"

void list_memory_init(ListMemory *memory, const Schema *schema, Form form) {
    const Text separator = schema->set_separator;
    *memory = (ListMemory){.style = {',', true, '[', ']'}};
    cache_init(&memory->pieces);
    if (form == FORM_JOINED) /* under a longer separator, only lone labels are learnt */
        memory->style = (ListStyle){separator.size == 1 ? separator.bytes[0] : '\0',
                                    .needs_quotes = schema->layout.syntax == &JSON_SYNTAX};
}

void list_memory_free(ListMemory *memory) {
    cache_free(&memory->pieces);
}

void list_reader_free(ListReader *reader) {
    release(reader->ids.items);
    release(reader->marks.items);
    release(reader->cuts.items);
    list_column_free(&reader->mended);
    *reader = (ListReader){0};
}

/* Returns the pieces of all the lists, and sets the first of each list. */
static Column cut(ListReader *reader, Column lists, size_t count, uint32_t *firsts) {
    size_t most = STEP;
    for (size_t row = 0; row < count; row++)
        most += column_field(lists, row).size + 1;
    Cut *const cuts = reader->cuts.items =
        reserve(reader->cuts.items, &reader->cuts.capacity, 2 * most, sizeof(Cut));
    kernel->cut_lists(lists, count, reader->memory->style, (Pieces){firsts, cuts, cuts + most});
    return (Column){lists.text, cuts, cuts + most, 1};
}

static Id *room_for_ids(ListReader *reader, size_t count) {
    return reader->ids.items =
               reserve(reader->ids.items, &reader->ids.capacity, count + 1, sizeof(Id));
}

static Id *room_for_marks(ListReader *reader, size_t count) {
    return reader->marks.items =
               reserve(reader->marks.items, &reader->marks.capacity, count + 1, sizeof(Id));
}

/* Makes a row's list of the classes whose marks are on. False if one is not known. */
ALWAYS_INLINE bool list_marked(ListReader *reader, size_t row, const Id *marks, size_t stride) {
    Id *restrict const ids = reader->ids.items + reader->starts[row];
    const Id *const classes = reader->classes;
    Id count = 0, all = 0;
    for (size_t i = 0, end = reader->class_count; i < end; i++) {
        ids[count] = classes[i];
        count += marks[i * stride] == INDICATOR_ON;
        all |= marks[i * stride];
    }
    if (RARELY(all == NO_ID)) {
        ids[0] = NO_ID;
        count = 1;
    }
    reader->starts[row + 1] = reader->starts[row] + count;
    return all != NO_ID;
}

static bool recall_columns(ListReader *reader, const Rows *rows, size_t count) {
    Id *const marks = room_for_marks(reader, count * reader->class_count);
    for (size_t i = 0; i < reader->class_count; i++)
        column_recall(rows_column(rows, reader->field.first_column + i), count,
                      &reader->memory->pieces, marks + i * count);
    room_for_ids(reader, count * reader->class_count);
    bool all = true;
    for (size_t row = 0; row < count; row++)
        all &= list_marked(reader, row, marks + row, count);
    return all;
}

static bool recall_one_hot(ListReader *reader, const Rows *rows, size_t count) {
    uint32_t firsts[MOST_ROWS + 1];
    const Column pieces = cut(reader, rows_column(rows, reader->role), count, firsts);
    Id *const marks = room_for_marks(reader, firsts[count]);
    column_recall(pieces, firsts[count], &reader->memory->pieces, marks);
    Id *const ids = room_for_ids(reader, firsts[count] + count);
    bool all = true;
    for (size_t row = 0; row < count; row++) {
        if (firsts[row + 1] - firsts[row] == reader->class_count) {
            all &= list_marked(reader, row, marks + firsts[row], 1);
        } else {
            ids[reader->starts[row]] = NO_ID;
            reader->starts[row + 1] = reader->starts[row] + 1;
            all = false;
        }
    }
    return all;
}

bool list_reader_recall(ListReader *reader, const Rows *rows, size_t count) {
    reader->mended.starts.count = 0;
    if (reader->field.form == FORM_COLUMNS)
        return recall_columns(reader, rows, count);
    if (reader->field.form == FORM_ONE_HOT)
        return recall_one_hot(reader, rows, count);
    const Column pieces = cut(reader, rows_column(rows, reader->role), count, reader->starts);
    const size_t total = reader->starts[count];
    return column_recall(pieces, total, &reader->memory->pieces, room_for_ids(reader, total));
}

bool list_reader_is_settled(const ListReader *reader, size_t row) {
    bool is_settled = true;
    for (size_t i = reader->starts[row]; i < reader->starts[row + 1]; i++)
        is_settled &= reader->ids.items[i] != NO_ID;
    return is_settled;
}

/* Adds the rows before `end` that the mended run lacks. */
static void catch_up(ListReader *reader, size_t end) {
    const Lists recalled = list_reader_recalled(reader);
    for (size_t row = MAX(reader->mended.starts.count, 1) - 1; row < end; row++) {
        const size_t count = lists_length(recalled, row);
        if (list_reader_is_settled(reader, row))
            memcpy(list_column_put(&reader->mended, row, count), lists_at(recalled, row),
                   count * sizeof(Id));
        else
            *list_column_put(&reader->mended, row, 1) = EMPTY_ID;
    }
}

Id *list_reader_mend(ListReader *reader, size_t row, size_t count) {
    catch_up(reader, row);
    return list_column_put(&reader->mended, row, count);
}

Lists list_reader_finish(ListReader *reader, size_t count) {
    catch_up(reader, count);
    return list_column_view(&reader->mended);
}

/* The first list of several labels settles the style. False if this one is parted otherwise. */
static bool follow_style(ListMemory *memory, Text raw, const ParsedList *list) {
    ListStyle *const style = &memory->style;
    if (!style->has_brackets)
        return true;
    if (!memory->is_parted) {
        text_take(&raw, " ");
        text_take(&raw, "\"");
        if (raw.size && list_closer(raw.bytes[0]))
            style->closer = list_closer(style->opener = raw.bytes[0]);
        memory->is_parted = list->items.count > 1;
        if (list->is_blank_parted) {
            style->joint = ' ';
            cache_free(&memory->pieces);
            cache_init(&memory->pieces);
        }
    }
    return list->is_blank_parted == (style->joint == ' ');
}

/* Quotes and backslashes mean one thing in a quoted field and another in a bare one. So pieces
 * that have them are learnt from one of these only, and are then doubted in the other. */
static bool admit_quoting(ListStyle *style, const Rows *rows, Text raw, Text piece) {
    const bool has_backslash = memchr(piece.bytes, '\\', piece.size);
    if (!has_backslash && !memchr(piece.bytes, '"', piece.size))
        return true;
    if (!style->has_brackets)
        return style->needs_quotes;
    const bool is_quoted = text_starts_with(text_trim(raw), "\"");
    if (style->doubted >> is_quoted & 1 || (has_backslash && rows->layout->syntax != &JSON_SYNTAX))
        return false;
    style->doubted = is_quoted ? DOUBT_BARE : DOUBT_QUOTED;
    return true;
}

void list_reader_learn(ListReader *reader, const Rows *rows, size_t row, const ParsedList *list,
                       const Id *ids) {
    ListMemory *const memory = reader->memory;
    Column field = rows_column(rows, reader->role);
    const Text raw = column_field(field, row);
    if (!follow_style(memory, raw, list))
        return;
    field.starts += row * field.stride;
    field.ends += row * field.stride;
    uint32_t firsts[2];
    const Column pieces = cut(reader, field, 1, firsts);
    for (size_t i = 0; i < firsts[1] && firsts[1] == list->items.count; i++) {
        const Text piece = column_field(pieces, i);
        if (ids[i] != NO_ID && piece.size && cache_search(&memory->pieces, piece) == NO_ID &&
            admit_quoting(&memory->style, rows, raw, piece))
            cache_add(&memory->pieces, piece, ids[i]);
    }
}
