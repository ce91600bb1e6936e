#include "record/list_reader.h"

/* A short list is copied with what follows it, since a loop that stops exactly would mispredict. */
enum { MOST_WHOLES = 8192, SHORT_LIST = 8 };

void list_memory_init(ListMemory *memory, const Schema *schema, Form form) {
    const Text separator = schema->set_separator;
    *memory = (ListMemory){.style = {',', true, '[', ']'}};
    cache_init(&memory->pieces);
    cache_init(&memory->wholes);
    if (form == FORM_JOINED) /* under a longer separator, only lone labels are learnt */
        memory->style = (ListStyle){separator.size == 1 ? separator.bytes[0] : '\0',
                                    .needs_quotes = schema->layout.syntax == &JSON_SYNTAX};
}

void list_memory_free(ListMemory *memory) {
    cache_free(&memory->pieces);
    cache_free(&memory->wholes);
    release(memory->kept.items);
    *memory = (ListMemory){};
}

void list_reader_free(ListReader *reader) {
    release(reader->ids.items);
    release(reader->new_ids.items);
    release(reader->marks.items);
    release(reader->cuts.items);
    list_column_free(&reader->mended);
    *reader = (ListReader){};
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

/* With a SHORT_LIST to spare. */
static Id *room_in(IdList *list, size_t count) {
    return list->items = reserve(list->items, &list->capacity, count + SHORT_LIST, sizeof(Id));
}

/* Lists the classes whose marks are on, or NO_ID if one is not known, and returns how many. */
ALWAYS_INLINE uint32_t list_marked(const ListReader *reader, const Id *marks, size_t stride,
                                   Id *restrict ids, bool *all) {
    Id count = 0, any = 0;
    for (size_t i = 0; i < reader->class_count; i++) {
        ids[count] = reader->classes[i];
        count += marks[i * stride] == INDICATOR_ON;
        any |= marks[i * stride];
    }
    if (!RARELY(any == NO_ID))
        return count;
    *all = false;
    *ids = NO_ID;
    return 1;
}

static bool recall_columns(ListReader *reader, const Rows *rows, size_t count) {
    Id *const marks = room_in(&reader->marks, count * reader->class_count);
    for (size_t i = 0; i < reader->class_count; i++)
        column_recall(rows_column(rows, reader->field.first_column + i), count,
                      &reader->memory->pieces, marks + i * count);
    Id *const ids = room_in(&reader->ids, count * reader->class_count);
    bool all = true;
    for (uint32_t row = 0, at = 0; row < count; row++)
        reader->starts[row + 1] = at += list_marked(reader, marks + row, count, ids + at, &all);
    return all;
}

static bool recall_one_hot(ListReader *reader, Column lists, size_t count, uint32_t *starts,
                           IdList *out) {
    uint32_t firsts[MOST_ROWS + 1];
    const Column pieces = cut(reader, lists, count, firsts);
    Id *const marks = room_in(&reader->marks, firsts[count]);
    column_recall(pieces, firsts[count], &reader->memory->pieces, marks);
    Id *const ids = room_in(out, firsts[count] + count);
    bool all = true;
    for (uint32_t row = 0, at = *starts = 0; row < count; starts[++row] = at) {
        if (firsts[row + 1] - firsts[row] == reader->class_count) {
            at += list_marked(reader, marks + firsts[row], 1, ids + at, &all);
        } else {
            ids[at++] = NO_ID;
            all = false;
        }
    }
    return all;
}

static bool recall_pieces(ListReader *reader, Column lists, size_t count, uint32_t *starts,
                          IdList *out) {
    if (reader->field.form == FORM_ONE_HOT)
        return recall_one_hot(reader, lists, count, starts, out);
    const Column pieces = cut(reader, lists, count, starts);
    return column_recall(pieces, starts[count], &reader->memory->pieces,
                         room_in(out, starts[count]));
}

static bool are_known(const Id *ids, size_t count) {
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= ids[i] != NO_ID;
    return all;
}

static void keep_whole(ListMemory *memory, Text raw, const Id *ids, size_t count) {
    IdList *const kept = &memory->kept;
    if (memory->wholes.count == MOST_WHOLES || raw.size >= CACHE_LONGEST ||
        !are_known(ids, count) || !cache_add(&memory->wholes, raw, (Id)kept->count))
        return;
    Id *const entry = room_in(kept, kept->count + 1 + count) + kept->count;
    entry[0] = (Id)count;
    memcpy(entry + 1, ids, count * sizeof *ids);
    kept->count += 1 + count;
}

/* Lists the rows that have NO_ID for a place as a column of their own, and returns how many. */
static size_t gather_new(Column lists, size_t count, const Id *places, Cut *starts, Cut *ends) {
    size_t found = 0;
    for (size_t row = 0; row < count; row++) {
        starts[found] = lists.starts[row * lists.stride];
        ends[found] = lists.ends[row * lists.stride];
        found += places[row] == NO_ID;
    }
    return found;
}

static bool recall_wholes(ListReader *reader, Column lists, size_t count) {
    ListMemory *const memory = reader->memory;
    Id places[MOST_ROWS];
    Cut starts[MOST_ROWS], ends[MOST_ROWS];
    uint32_t firsts[MOST_ROWS + 1];
    const Column news = {lists.text, starts, ends, 1};
    const size_t new_count = column_recall(lists, count, &memory->wholes, places)
                                 ? 0
                                 : gather_new(lists, count, places, starts, ends);
    const bool all = recall_pieces(reader, news, new_count, firsts, &reader->new_ids);
    const Lists found = {firsts, reader->new_ids.items};
    Id *const ids = room_in(&reader->ids, count * CACHE_LONGEST + firsts[new_count]);
    const Id *const kept = memory->kept.items;
    for (uint32_t row = 0, next = 0, at = 0; row < count; reader->starts[++row] = at) {
        const bool is_new = RARELY(places[row] == NO_ID);
        const Id *const list = is_new ? lists_at(found, next) : kept + places[row] + 1;
        const uint32_t length = is_new ? (uint32_t)lists_length(found, next++) : list[-1];
        memcpy(ids + at, list, SHORT_LIST * sizeof(Id));
        if (RARELY(length > SHORT_LIST))
            memcpy(ids + at, list, length * sizeof(Id));
        at += length;
    }
    for (size_t i = 0; i < new_count; i++)
        keep_whole(memory, column_field(news, i), lists_at(found, i), lists_length(found, i));
    memory->hits += count - new_count;
    memory->misses += new_count;
    return all;
}

bool list_reader_recall(ListReader *reader, const Rows *rows, size_t count) {
    const ListMemory *const memory = reader->memory;
    const Column lists = rows_column(rows, reader->role);
    reader->mended.starts.count = 0;
    if (reader->field.form == FORM_COLUMNS)
        return recall_columns(reader, rows, count);
    return memory->misses < 2 * MOST_WHOLES + memory->hits / 2
               ? recall_wholes(reader, lists, count)
               : recall_pieces(reader, lists, count, reader->starts, &reader->ids);
}

bool list_reader_is_settled(const ListReader *reader, size_t row) {
    const Lists recalled = list_reader_recalled(reader);
    return are_known(lists_at(recalled, row), lists_length(recalled, row));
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
