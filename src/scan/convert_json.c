/* JSON documents that are read as they come: sequences, arrays, wrapped arrays and keyed objects.
 * Objects become JSON Lines, and pairs become CSV, since their fields go by position.
 *
 * The document is taken in steps, each a record or a bracket. One that runs out of text changes
 * nothing, and is tried again with the next piece. */
#include "base/command.h"
#include "base/dictionary.h"
#include "base/glyph.h"
#include "scan/json.h"
#include "scan/outline.h"

#include <inttypes.h>

typedef enum { AT_TOP, IN_OBJECT, IN_RECORDS, IN_OTHER_ARRAY } Place;

typedef struct {
    Outline outline;
    Place place;
    bool is_first;   /* no item of this array or object has come */
    bool has_array;  /* the wrapped one has come */
    Dictionary ids;  /* of a keyed object */
    size_t stuck_at; /* the size of the text that the last step ran out of */
    bool is_deep;    /* the wrapped array lies two objects deep, and its name is a path */
    Buffer path;     /* of the inner object that is open, with a dot; else empty */
    Buffer scratch;
} Document;

static Verdict recognise(Conversion *conversion, Text opening, bool is_all) {
    Reading *const reading = &conversion->reading;
    Outline outline = outline_of(reading, opening, is_all);
    if (outline.shape == SHAPE_UNSURE)
        return VERDICT_WAIT;
    if (outline.shape == SHAPE_NONE || outline.shape == SHAPE_COLUMNS)
        return VERDICT_NO;
    if (outline.shape == SHAPE_WRAPPED) {
        outline.name =
            outline.owner.size
                ? arena_printf(&conversion->arena, "%.*s.%.*s", (int)outline.owner.size,
                               outline.owner.bytes, (int)outline.name.size, outline.name.bytes)
                : arena_copy(&conversion->arena, outline.name);
        for (size_t i = 0; i < COUNT_OF(outline.keys); i++)
            outline.keys[i] = arena_copy(&conversion->arena, outline.keys[i]);
    }
    for (Text *field = reading->fields; field < reading->fields + MOST_CONVERTED_FIELDS; field++)
        if (outline.is_chosen && field->size > outline.name.size &&
            path_starts_at(*field, outline.name))
            *field = text_after(*field, outline.name.size + 1);
    reading->syntax = text_of(outline.has_pairs ? "table" : "json");
    reading->separator = outline.has_pairs ? ',' : '\0';
    Document *const document = conversion->state = allocate(1, sizeof *document);
    document->outline = outline;
    document->is_deep = outline.owner.size;
    return VERDICT_YES;
}

static void add_csv_field(Conversion *conversion, Text raw, uint64_t line) {
    Document *const document = conversion->state;
    const Text text = json_text(raw, &document->scratch);
    bool is_plain = true;
    for (size_t i = 0; i < text.size; i++)
        is_plain &= text.bytes[i] > '#' && text.bytes[i] != ',' && text.bytes[i] != '\\';
    if (is_plain)
        buffer_add(conversion->out, text);
    else
        conversion_add_quoted(conversion, text, line);
}

/* An inner array, such as one of probabilities, gives a field for each of its items. */
static void add_csv_fields(Conversion *conversion, Cursor *cursor, uint64_t line) {
    if (!cursor_take(cursor, '[')) {
        add_csv_field(conversion, cursor_value(cursor), line);
        return;
    }
    for (bool is_first = true; cursor_next(cursor, ']', is_first); is_first = false) {
        if (!is_first)
            buffer_add_byte(conversion->out, ',');
        add_csv_fields(conversion, cursor, line);
    }
}

static bool has_id(Text object) {
    const char *at = object.bytes;
    while ((at = memchr(at + 1, 'i', (size_t)(text_end(object) - at) - 1)) &&
           memcmp(at - 1, "\"id\"", 4) != 0)
        continue;
    if (!at)
        return false;
    Cursor cursor = cursor_on(object, 0);
    cursor_take(&cursor, '{');
    for (bool is_first = true; cursor_next(&cursor, '}', is_first); is_first = false) {
        if (text_is(cursor_key(&cursor), "\"id\""))
            return true;
        cursor_value(&cursor);
    }
    return false;
}

/* `id` is a raw key, or empty. */
static void add_object(Conversion *conversion, Text id, Text value) {
    Buffer *const out = conversion->out;
    const char *const lone_key = conversion->reading.lone_key;
    static const char EMPTY[PADDING] = "{}";
    if (text_is(value, "null") && !lone_key) /* a record that is missing, not a line of prose */
        value = text_of(EMPTY);
    const bool is_bare = value.bytes[0] != '{';
    if (is_bare ? !lone_key : !id.size || has_id(value)) {
        if (is_bare) /* a broken object is a bad record, where a bare value would be prose */
            buffer_add_string(out, "{\"\":");
        add_on_one_line(out, value);
        return;
    }
    Cursor inside = cursor_on(text_after(value, 1), 0);
    buffer_add_byte(out, '{');
    if (id.size) {
        buffer_add_string(out, "\"id\":");
        buffer_add(out, id);
        buffer_add_string(out, is_bare || cursor_peek(&inside) != '}' ? "," : "");
    }
    if (is_bare) {
        buffer_add_byte(out, '"');
        buffer_add_string(out, lone_key);
        buffer_add_string(out, "\":");
    }
    add_on_one_line(out, text_after(value, !is_bare));
    buffer_add_string(out, is_bare ? "}" : "");
}

static void take_back(Conversion *conversion, size_t size, size_t lines) {
    conversion->out->size = size;
    conversion->origins.count = lines;
}

static void take_record(Conversion *conversion, Cursor *cursor, Text id) {
    const Document *const document = conversion->state;
    cursor_peek(cursor);
    const Cursor start = *cursor;
    const Text value = cursor_value(cursor);
    if (value.size > LONGEST_RECORD) {
        *cursor = start;
        cursor->snag = SNAG_LONG;
    }
    if (cursor->snag)
        return;
    const size_t size = conversion->out->size, lines = conversion->origins.count;
    if (document->outline.has_pairs) {
        *cursor = start;
        add_csv_fields(conversion, cursor, start.line);
    } else {
        add_object(conversion, id, value);
    }
    conversion_end_line(conversion, start.line);
    if (cursor->snag)
        take_back(conversion, size, lines);
}

/* The usual run of an array or a sequence, which the kernel takes at once. */
static void take_objects(Conversion *conversion, Cursor *cursor, bool has_commas) {
    enum { PIECE = 32 * 1024, SHORTEST = sizeof "{}" - 1 };
    LineNumbers *const origins = &conversion->origins;
    for (size_t used = 1; used; cursor->at += used) {
        const Text text = {cursor->at, MIN((size_t)(cursor->end - cursor->at), PIECE)};
        origins->items = reserve(origins->items, &origins->capacity,
                                 origins->count + PIECE / SHORTEST + 1, sizeof *origins->items);
        char *const room = buffer_room(conversion->out, text.size + text.size / SHORTEST + PADDING);
        JsonRun run = {room, origins->items + origins->count, cursor->line, has_commas};
        used = kernel->copy_objects(text, &run);
        conversion->out->size += (size_t)(run.out - room);
        origins->count = (size_t)(run.origins - origins->items);
        cursor->line = run.line;
    }
}

static void enter(Document *document, Place place, bool is_first) {
    document->place = place;
    document->is_first = is_first;
}

static void step_at_top(Conversion *conversion, Cursor *cursor) {
    Document *const document = conversion->state;
    const Shape shape = document->outline.shape;
    const char opener =
        shape == SHAPE_ARRAY || (shape == SHAPE_SEQUENCE && document->outline.has_pairs) ? '['
                                                                                         : '{';
    if (cursor_take(cursor, BYTE_ORDER_MARK[0])) { /* of a file that cat has added */
        for (const char *byte = &BYTE_ORDER_MARK[1]; *byte; byte++)
            cursor_expect(cursor, *byte);
    } else if (shape == SHAPE_SEQUENCE && cursor_peek(cursor) == opener) {
        take_record(conversion, cursor, text_of(""));
        if (!cursor->snag && opener == '{')
            take_objects(conversion, cursor, false);
    } else if (cursor_expect(cursor, opener)) {
        enter(document, shape == SHAPE_ARRAY ? IN_RECORDS : IN_OBJECT, true);
        document->has_array = false;
    }
}

static void step_in_array(Conversion *conversion, Cursor *cursor) {
    Document *const document = conversion->state;
    if (!cursor_next(cursor, ']', document->is_first)) {
        if (!cursor->snag)
            enter(document, document->outline.shape == SHAPE_ARRAY ? AT_TOP : IN_OBJECT, false);
        return;
    }
    if (document->place == IN_RECORDS)
        take_record(conversion, cursor, text_of(""));
    else
        cursor_value(cursor);
    if (cursor->snag)
        return;
    document->is_first = false;
    if (document->place == IN_RECORDS && !document->outline.has_pairs)
        take_objects(conversion, cursor, true);
}

static void take_keyed(Conversion *conversion, Cursor *cursor, Text key) {
    Document *const document = conversion->state;
    const Cursor start = *cursor;
    const size_t count = document->ids.texts.count;
    const size_t size = conversion->out->size, lines = conversion->origins.count;
    dictionary_prefetch(&document->ids, key);
    take_record(conversion, cursor, key);
    if (cursor->snag || dictionary_intern(&document->ids, key) == count)
        return;
    take_back(conversion, size, lines);
    cursor_fail_twice(&start, conversion, key_name(key));
}

/* Another array could as well be the records. This is known once its first item is whole. */
static bool is_rival(const Conversion *conversion, Cursor *cursor) {
    const Document *const document = conversion->state;
    Cursor item = *cursor;
    cursor_take(&item, '[');
    if (document->outline.is_chosen || cursor_take(&item, ']'))
        return false;
    if (!cursor_value(&item).size)
        *cursor = item;
    return outline_fit(&conversion->reading, *cursor) >= document->outline.fit;
}

static void take_wrapped(Conversion *conversion, Cursor *cursor, Text name) {
    Document *const document = conversion->state;
    const Text ours = document->outline.name;
    if (text_equal(name, ours)) {
        if (document->has_array) {
            cursor_fail_twice(cursor, conversion, name);
        } else if (cursor_expect(cursor, '[')) {
            enter(document, IN_RECORDS, true);
            document->has_array = true;
        }
    } else if (document->is_deep && !document->path.size && cursor_take(cursor, '{')) {
        buffer_add(&document->path, name);
        buffer_add_byte(&document->path, '.');
        enter(document, IN_OBJECT, true);
    } else if (cursor_peek(cursor) != '[') {
        cursor_value(cursor);
    } else if (document->outline.has_pairs && !document->has_array && text_is(name, "columns")) {
        take_record(conversion, cursor, text_of("")); /* pandas' orient="split" */
        conversion->reading.has_header = true;
    } else if (is_rival(conversion, cursor)) {
        const Text *const keys = document->outline.keys;
        buffer_printf(&conversion->failure,
                      "line %" PRIu64 ": both \"%s\" and \"%s\" are arrays of records; choose one "
                      "by paths, as with -f",
                      cursor->line, glyph_shown(ours).string, glyph_shown(name).string);
        command_add_word(&conversion->failure,
                         arena_printf(&conversion->arena, "%s.%s,%s.%s", ours.bytes, keys[0].bytes,
                                      ours.bytes, keys[1].bytes));
    } else if (cursor_take(cursor, '[')) {
        enter(document, IN_OTHER_ARRAY, true);
    }
}

static Text path_to(Document *document, Text name) {
    if (!document->path.size)
        return name;
    document->scratch.size = 0;
    buffer_add(&document->scratch, buffer_text(&document->path));
    buffer_add(&document->scratch, name);
    return buffer_text(&document->scratch);
}

static void step_in_object(Conversion *conversion, Cursor *cursor) {
    Document *const document = conversion->state;
    const Outline *const outline = &document->outline;
    if (cursor_next(cursor, '}', document->is_first)) {
        const Text key = cursor_key(cursor);
        if (!cursor_peek(cursor))
            return;
        const size_t depth = document->path.size;
        if (outline->shape == SHAPE_KEYED)
            take_keyed(conversion, cursor, key);
        else
            take_wrapped(conversion, cursor, path_to(document, key_name(key)));
        if (!cursor->snag && document->place == IN_OBJECT && document->path.size == depth)
            document->is_first = false;
    } else if (!cursor->snag && document->path.size) {
        document->path.size = 0;
        document->is_first = false;
    } else if (!cursor->snag) {
        if (outline->shape == SHAPE_WRAPPED && !document->has_array)
            buffer_printf(&conversion->failure, "line %" PRIu64 ": the object has no array \"%s\"",
                          cursor->line, glyph_shown(outline->name).string);
        enter(document, AT_TOP, true);
    }
}

static size_t convert(Conversion *conversion, Text text, bool is_last) {
    enum { QUICK_TO_SEARCH = 256 * 1024 };
    Document *const document = conversion->state;
    /* Searching a long record for its end after every read would take quadratic time. */
    if (!is_last && document->stuck_at > QUICK_TO_SEARCH &&
        text.size <= MIN(document->stuck_at + document->stuck_at / 4, LONGEST_RECORD))
        return 0;
    Cursor done = cursor_on(text, conversion->line), cursor = done;
    while (!conversion->failure.size && cursor_peek(&done)) {
        cursor = done;
        if (document->place == AT_TOP)
            step_at_top(conversion, &cursor);
        else if (document->place == IN_OBJECT)
            step_in_object(conversion, &cursor);
        else
            step_in_array(conversion, &cursor);
        if (cursor.snag)
            break;
        done = cursor;
    }
    if (done.snag)
        cursor = done;
    document->stuck_at = (size_t)(done.end - done.at);
    if (cursor.snag == SNAG_SHORT && document->stuck_at > LONGEST_RECORD + PADDING)
        cursor.snag = SNAG_LONG;
    const bool is_unfinished = document->stuck_at || document->place != AT_TOP;
    if (!conversion->failure.size && (cursor.snag != SNAG_SHORT || (is_last && is_unfinished)))
        cursor_fail(&cursor, text, conversion);
    conversion->line = done.line;
    return text.size - document->stuck_at;
}

static void close_document(Conversion *conversion) {
    Document *const document = conversion->state;
    dictionary_free(&document->ids);
    buffer_free(&document->path);
    buffer_free(&document->scratch);
    release(document);
}

const Converter JSON_CONVERTER = {"json", recognise, convert, close_document};
