/* logfmt: key=value pairs between blanks, with quotes around a value that has some. Other words
 * are passed over, so a line may have a prefix. */
#include "scan/json.h"
#include "scan/lead.h"
#include "scan/syntax.h"

enum { MOST_KEYS = 4096, UNWANTED = 0 };

typedef struct {
    Cut start, end; /* both 0 if absent */
} Value;

typedef struct {
    size_t field;
    Id key;
    uint64_t bit;
    bool has_role;
} Wanted;

typedef struct {
    Dictionary keys; /* UNWANTED, and then the wanted ones */
    LIST(Wanted) wanted;
    Value *values; /* by key, in the last line read */
    Lead leads[MOST_LEADS];
} LogfmtParser;

static bool is_in_word(char byte) {
    return (unsigned char)byte > ' ';
}

ALWAYS_INLINE size_t word_end(const char *text, size_t at) {
    uint64_t stops;
    while (!(stops = bytes_below(load_word(text + at), ' ' + 1)))
        at += 8;
    return at + trailing_zeros(stops) / 8;
}

/* Past the closing quote, or 0 if the line has none. */
ALWAYS_INLINE size_t string_end(const char *text, size_t at) {
    for (at++;;) {
        at = json_plain_end(text, at);
        if (text[at] == '"')
            return at + 1;
        if (text[at] == '\n' || text[at + 1] == '\n')
            return 0;
        at += 2;
    }
}

/* 0 for a quote that is never closed. */
ALWAYS_INLINE size_t value_end(const char *text, size_t at) {
    return text[at] == '"' ? string_end(text, at) : word_end(text, at);
}

/* Without the comma of "label=a, pred=b". */
ALWAYS_INLINE Value without_comma(const char *text, Value value) {
    value.end -= RARELY(text[value.end - 2] == ',') && text[value.end - 1] == ' ';
    return value;
}

/* Moves past blanks and the next "key=". A word that is no key is passed, and gives nothing. */
static Text read_key(const char *text, size_t *at) {
    size_t start = *at;
    while (!is_in_word(text[start]) && text[start] != '\n')
        start++;
    size_t end = start;
    while (is_in_word(text[end]) && text[end] != '=' && text[end] != '"')
        end++;
    if (text[end] == '=' && end > start) {
        *at = end + 1;
        return (Text){text + start, end - start};
    }
    const size_t closed = text[end] == '"' ? string_end(text, end) : 0;
    *at = word_end(text, closed ? closed : end);
    return (Text){};
}

static size_t next_line(Text text, size_t at) {
    Text rest = text_after(text, at);
    return at + text_cut(&rest, '\n').size + 1;
}

/* Sets the values of the line at `at` by key, and returns whether it is whole and has any. */
static bool explore_line(const char *text, size_t at, Dictionary *keys, Value *values) {
    bool any = false;
    memset(values, 0, keys->texts.count * sizeof *values);
    while (text[at] != '\n') {
        const Text key = read_key(text, &at);
        const size_t start = at;
        if (!key.size)
            continue;
        if (!(at = value_end(text, at)))
            return false;
        if (keys->texts.count < MOST_KEYS)
            values[dictionary_intern(keys, key)] =
                without_comma(text, (Value){(Cut)start, (Cut)at + 1});
        any = true;
    }
    return any;
}

static void read_pairs(Sample *sample, Text opening) {
    sample_add_line(sample, (Text){opening.bytes, 0}, 0);
    if (!opening.size || !memchr(opening.bytes, '=', opening.size)) {
        sample_set_keys(sample, nullptr, 0);
        return;
    }
    Dictionary keys = {};
    Value *const values = allocate(MOST_KEYS, sizeof *values);
    for (size_t at = 0, next; at < opening.size && sample->line_count <= OPENING_LINES; at = next) {
        next = next_line(opening, at);
        if (opening.bytes[at] == '#' || !explore_line(opening.bytes, at, &keys, values))
            continue;
        SampleLine *const line =
            sample_add_line(sample, (Text){opening.bytes + at, next - at - 1}, keys.texts.count);
        for (size_t i = 0; i < line->count; i++)
            if (values[i].end)
                sample_set_field(
                    sample, line, i,
                    (Text){opening.bytes + values[i].start, values[i].end - values[i].start - 1});
    }
    sample_set_keys(sample, keys.texts.items, keys.texts.count);
    dictionary_free(&keys);
    release(values);
}

static void open_logfmt(Rows *rows) {
    LogfmtParser *const parser = rows->parser = allocate(1, sizeof *parser);
    dictionary_intern(&parser->keys, text_of("\n"));
    for (size_t i = 0; i < layout_field_count(rows->layout); i++) {
        const Field *const field = layout_field(rows->layout, i);
        if (field->used)
            APPEND(parser->wanted) = (Wanted){i, dictionary_intern(&parser->keys, field->name),
                                              rows_field_bit(i), i < rows->layout->fields.count};
    }
    parser->values = allocate(parser->keys.texts.count, sizeof *parser->values);
}

static void close_logfmt(Rows *rows) {
    LogfmtParser *const parser = rows->parser;
    dictionary_free(&parser->keys);
    release(parser->wanted.items);
    release(parser->values);
    release(parser);
}

/* Reads what was not the expected lead. NO_ID if it is no key. */
NEVER_INLINE Id learn_lead(LogfmtParser *parser, Lead *lead, const char *text, size_t *at) {
    const size_t start = *at;
    const Text name = read_key(text, at);
    if (!name.size)
        return NO_ID;
    const Id found = dictionary_find(&parser->keys, name), key = found == NO_ID ? UNWANTED : found;
    lead_remember(lead, (Text){text + start, *at - start}, 1, key);
    return key;
}

/* Reads the line at `*next` into the values, which are all absent, and moves past it. */
ALWAYS_INLINE Fault read_line(LogfmtParser *parser, Text lines, size_t *next) {
    const char *const text = lines.bytes;
    Value *const values = parser->values;
    size_t at = *next;
    Fault fault = FAULT_NONE;
    for (size_t count = 0; text[at] != '\n';) {
        Lead *const lead = &parser->leads[count % MOST_LEADS];
        Id key = lead->child;
        if (RARELY(!lead_recurs(lead, text + at, 1))) {
            size_t after = at;
            key = learn_lead(parser, lead, text, &after);
            at = after;
            if (key == NO_ID)
                continue;
        } else {
            at += lead->size;
        }
        const size_t end = value_end(text, at);
        if (RARELY(!end)) {
            *next = next_line(lines, at);
            return FAULT_OPEN_QUOTE;
        }
        if (key != UNWANTED) {
            if (RARELY(values[key].end))
                fault = FAULT_KEY_TWICE;
            values[key] = without_comma(text, (Value){(Cut)at, (Cut)end + 1});
        }
        at = end;
        count++;
    }
    *next = at + 1;
    return fault;
}

static void fill(Rows *rows) {
    LogfmtParser *const parser = rows->parser;
    const size_t most = rows_most_keyed(rows), role_count = rows->layout->fields.count;
    const Wanted *const first = parser->wanted.items, *const end = first + parser->wanted.count;
    Value *const values = parser->values;
    uint64_t met = 0;
    rows_begin_packing(rows, most);
    rows->base = rows->text.bytes;
    while (rows->next < rows->text.size && rows->count < most) {
        const Cut start = (Cut)rows->next;
        const Fault fault = read_line(parser, rows->text, &rows->next);
        Cut *const fields = rows_pack(rows, start, (Cut)rows->next, FAULT_NONE);
        bool is_record = !role_count;
        for (const Wanted *wanted = first; wanted < end; wanted++) {
            const Value value = values[wanted->key];
            fields[2 * wanted->field] = value.start;
            fields[2 * wanted->field + 1] = MAX(value.end, 1);
            if (value.end) {
                met |= wanted->bit;
                is_record |= wanted->has_role;
            }
        }
        for (const Wanted *wanted = first; wanted < end; wanted++)
            values[wanted->key] = (Value){};
        if (RARELY(rows->base[start] == '#'))
            rows_blank(rows, rows->count - 1, FAULT_COMMENT);
        else if (RARELY(fault || !is_record))
            rows_blank(rows, rows->count - 1, fault ? fault : FAULT_PROSE);
    }
    rows->met |= met;
}

static Text text_of_value(Text raw, Buffer *scratch) {
    return text_starts_with(raw, "\"") || text_is(raw, "null") ? json_text(raw, scratch) : raw;
}

static Fault check(Dialect dialect, Text raw) {
    (void)dialect;
    (void)raw;
    return FAULT_NONE;
}

const Syntax LOGFMT_SYNTAX = {
    .name = "logfmt",
    .has_keys = true,
    .sample = read_pairs,
    .open = open_logfmt,
    .fill = fill,
    .close = close_logfmt,
    .text = text_of_value,
    .check = check,
};
