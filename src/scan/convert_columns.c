/* A JSON object of columns: arrays, or objects by index as pandas writes them. No record is whole
 * before the last column, so all of the text is held, and then a cursor goes down each column. */
#include "base/dictionary.h"
#include "base/glyph.h"
#include "scan/outline.h"

#include <inttypes.h>

typedef struct {
    Text key;
    Text owner; /* the key of the object of columns that it is in, or empty */
    Text path;
    KeyKind kind;
    char closer;
    size_t length;
    Cursor cursor; /* before its next item */
} JsonColumn;

typedef struct {
    LIST(JsonColumn) list; /* the first one sets the length */
    size_t row;
    bool is_measured, has_id;
} Columns;

static Verdict recognise(Conversion *conversion, Text opening, bool is_all) {
    if (outline_of(&conversion->reading, opening, is_all).shape != SHAPE_COLUMNS)
        return VERDICT_NO;
    conversion->state = allocate(1, sizeof(Columns));
    conversion->reading.syntax = text_of("json");
    return VERDICT_YES;
}

static void measure_column(Conversion *conversion, Cursor *cursor, Text owner, Text key) {
    Columns *const columns = conversion->state;
    const Text name = key_name(key), outer = key_name(owner);
    const Text path = owner.size ? arena_printf(&conversion->arena, "%.*s.%.*s", (int)outer.size,
                                                outer.bytes, (int)name.size, name.bytes)
                                 : name;
    JsonColumn column = {key, owner, path, outline_kind(&conversion->reading, path),
                         *cursor->at++ == '[' ? ']' : '}'};
    column.cursor = *cursor;
    for (; cursor_next(cursor, column.closer, !column.length); column.length++) {
        if (column.closer == '}')
            cursor_key(cursor);
        cursor_value(cursor);
    }
    APPEND(columns->list) = column;
}

static void measure(Conversion *conversion, Text text) {
    Cursor cursor = cursor_on(text, conversion->line);
    Dictionary keys = {};
    cursor_expect(&cursor, '{');
    for (size_t count = 0; cursor_next(&cursor, '}', !count); count++) {
        const Text key = cursor_key(&cursor);
        if (key.size && dictionary_intern(&keys, key) < count) {
            cursor_fail_twice(&cursor, conversion, key_name(key));
            break;
        }
        if (opens_container(cursor_peek(&cursor)))
            measure_column(conversion, &cursor, (Text){}, key);
        else
            cursor_value(&cursor);
    }
    dictionary_free(&keys);
    if (conversion->failure.size)
        return;
    if (!cursor.snag && !cursor_peek(&cursor) && cursor.snag == SNAG_SHORT)
        return;
    cursor.snag = cursor.snag ? cursor.snag : SNAG_MALFORMED;
    cursor_fail(&cursor, text, conversion);
}

/* Beside arrays, an object of arrays is several columns, such as one for each model. */
static void open_objects(Conversion *conversion) {
    Columns *const columns = conversion->state;
    const size_t count = columns->list.count;
    bool has_array = false;
    for (size_t i = 0; i < count; i++)
        has_array |= columns->list.items[i].closer == ']';
    for (size_t i = 0; i < count; i++) {
        const JsonColumn column = columns->list.items[i];
        const size_t before = columns->list.count;
        Cursor cursor = column.cursor;
        for (bool is_first = true;
             has_array && column.closer == '}' && cursor_next(&cursor, '}', is_first);
             is_first = false) {
            const Text key = cursor_key(&cursor);
            if (cursor_peek(&cursor) == '[')
                measure_column(conversion, &cursor, column.key, key);
            else
                cursor_value(&cursor);
        }
        if (columns->list.count == before)
            APPEND(columns->list) = column;
    }
    columns->list.count -= count;
    memmove(columns->list.items, columns->list.items + count,
            columns->list.count * sizeof *columns->list.items);
}

static bool is_needed(const Reading *reading, const JsonColumn *column, bool has_truth) {
    for (size_t i = 0; i < MOST_CONVERTED_FIELDS; i++)
        if (path_starts_at(reading->fields[i], column->path))
            return true;
    return column->kind == KEY_LABEL ? !has_truth : column->kind != KEY_OTHER;
}

/* Keeps the columns that are as long as the truth. The others may be notes or names of classes. */
static void choose(Conversion *conversion) {
    static const int RANKS[] = {[KEY_LABEL] = 1, [KEY_PREDICTION] = 2, [KEY_TRUTH] = 3};
    Columns *const columns = conversion->state;
    open_objects(conversion);
    JsonColumn *const items = columns->list.items;
    JsonColumn lead = items[0];
    for (size_t i = 1; i < columns->list.count; i++)
        if (RANKS[items[i].kind] > RANKS[lead.kind] ||
            (!lead.kind && items[i].length > lead.length))
            lead = items[i];
    size_t kept = 0;
    for (size_t i = 0; i < columns->list.count && !conversion->failure.size; i++) {
        const Text name = items[i].path;
        const bool needed = is_needed(&conversion->reading, &items[i], lead.kind == KEY_TRUTH);
        if (items[i].length == lead.length && (needed || items[i].closer == lead.closer)) {
            columns->has_id |= name.size >= 2 && text_among(text_after(name, name.size - 2), "id");
            items[kept++] = items[i];
        } else if (needed) {
            buffer_printf(&conversion->failure,
                          "line %" PRIu64 ": the columns differ in length: \"%s\" has %zu values, "
                          "and \"%s\" has %zu",
                          items[i].cursor.line, glyph_shown(lead.path).string, lead.length,
                          glyph_shown(name).string, items[i].length);
        }
    }
    columns->list.count = kept;
}

static void add_row(Conversion *conversion) {
    Columns *const columns = conversion->state;
    Buffer *const out = conversion->out;
    const size_t start = out->size;
    Text index = {};
    uint64_t line = 0;
    for (size_t i = 0; i < columns->list.count; i++) {
        JsonColumn *const column = &columns->list.items[i];
        cursor_next(&column->cursor, column->closer, !columns->row);
        const Text key = column->closer == '}' ? cursor_key(&column->cursor) : index;
        if (index.size && !text_equal(key, index)) {
            buffer_printf(&conversion->failure,
                          "line %" PRIu64
                          ": the column %s has the index %s where the others have %s",
                          column->cursor.line, glyph_shown(column->key).string,
                          glyph_shown(key).string, glyph_shown(index).string);
            out->size = start;
            return;
        }
        index = key;
        line = !line || column->kind == KEY_PREDICTION ? column->cursor.line : line;
        buffer_add_byte(out, i ? ',' : '{');
        if (column->owner.size && !(i && text_equal(column[-1].owner, column->owner))) {
            buffer_add(out, column->owner);
            buffer_add_string(out, ":{");
        }
        buffer_add(out, column->key);
        buffer_add_byte(out, ':');
        add_on_one_line(out, cursor_value(&column->cursor));
        if (column->owner.size &&
            !(i + 1 < columns->list.count && text_equal(column[1].owner, column->owner)))
            buffer_add_byte(out, '}');
    }
    if (index.size && !columns->has_id) {
        buffer_add_string(out, ",\"id\":");
        buffer_add(out, index);
    }
    buffer_add_byte(out, '}');
    conversion_end_line(conversion, line);
    columns->row++;
}

/* It uses none of the text, so the cursors stay good from call to call. */
static size_t convert(Conversion *conversion, Text text, bool is_last) {
    enum { BLOCK = 128 * 1024 };
    Columns *const columns = conversion->state;
    if (!is_last)
        return 0;
    if (!columns->is_measured) {
        measure(conversion, text);
        if (!conversion->failure.size && columns->list.count)
            choose(conversion);
        columns->is_measured = true;
    }
    const size_t length = columns->list.count ? columns->list.items[0].length : 0;
    const size_t goal = conversion->out->size + BLOCK;
    while (!conversion->failure.size && columns->row < length && conversion->out->size < goal)
        add_row(conversion);
    conversion->has_more = columns->row < length;
    return 0;
}

static void close_columns(Conversion *conversion) {
    Columns *const columns = conversion->state;
    release(columns->list.items);
    release(columns);
}

const Converter COLUMNS_CONVERTER = {"json", recognise, convert, close_columns};
