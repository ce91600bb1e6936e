/* JSON Lines, whose fields are dotted paths. */
#include "scan/json_pattern.h"
#include "scan/syntax.h"

enum { MOST_PATTERNS = 4, RAREST_PATTERN = 16 /* one line in this many */ };

typedef struct {
    Json json;
    JsonPattern patterns[MOST_PATTERNS];
    size_t pattern_count;
    LIST(size_t) used; /* fields */
    Id nodes[];        /* by field */
} JsonParser;

/* A log may have more chatter than objects, but a table's lines never look like one. */
static bool recognise(Text rest) {
    if (!memchr(rest.bytes, '{', rest.size))
        return false;
    size_t objects = 0, others = 0;
    while (rest.size && objects + others < OPENING_LINES) {
        const Text line = text_trim(text_cut(&rest, '\n'));
        const bool is_object = text_starts_with(line, "{") &&
                               text_starts_with(text_trim(text_after(line, 1)), "\"") &&
                               memchr(line.bytes, ':', line.size);
        objects += is_object;
        others += !is_object && line.size && line.bytes[0] != '#';
    }
    return objects > others || (objects && objects == others) || objects >= 8;
}

static void read_objects(Sample *sample, Text opening) {
    Json json;
    json_init(&json);
    json.exploring = true;
    json_start(&json, opening);
    const size_t first = json.nodes.count;
    sample_add_line(sample, (Text){opening.bytes, 0}, 0);
    for (Text rest = opening; rest.size && sample->line_count <= OPENING_LINES;) {
        const Text text = text_cut(&rest, '\n');
        const Fault fault = json_read_line(&json, (size_t)(text.bytes - opening.bytes));
        sample->has_damage |= fault && fault != FAULT_PROSE && fault != FAULT_COMMENT;
        if (fault)
            continue;
        SampleLine *const line = sample_add_line(sample, text, json.nodes.count - first);
        for (size_t i = 0; i < line->count; i++) {
            const JsonNode *const node = &json.nodes.items[first + i];
            if (node->end && opening.bytes[node->start] != '{')
                sample_set_field(sample, line, i,
                                 (Text){opening.bytes + node->start, node->end - node->start - 1});
        }
    }
    sample_set_keys(sample, json.paths.texts.items + first, json.nodes.count - first);
    json_free(&json);
}

static void open_json(Rows *rows) {
    const size_t field_count = layout_field_count(rows->layout);
    JsonParser *const parser = rows->parser =
        allocate(1, sizeof *parser + field_count * sizeof(Id));
    json_init(&parser->json);
    parser->json.rivals = rows->layout->rivals;
    for (size_t i = 0; i < field_count; i++)
        if (layout_field(rows->layout, i)->used)
            APPEND(parser->used) = i;
    for (const size_t *i = parser->used.items; i < parser->used.items + parser->used.count; i++)
        parser->nodes[*i] = json_want(&parser->json, layout_field(rows->layout, *i)->name);
    if (rows->layout->family.size)
        parser->json.closed = json_want(&parser->json, rows->layout->family);
}

static void close_json(Rows *rows) {
    JsonParser *const parser = rows->parser;
    json_free(&parser->json);
    for (size_t i = 0; i < MOST_PATTERNS; i++)
        json_pattern_free(&parser->patterns[i]);
    release(parser->used.items);
    release(parser);
}

/* Whether the last line is a whole record by other keys than the chosen ones. */
static bool has_other_keys(const JsonParser *parser, const ColumnMap *fields) {
    const JsonNode *const nodes = parser->json.nodes.items, *const end =
                                                                nodes + parser->json.nodes.count;
    bool any = false;
    for (size_t i = 0; i < fields->count; i++) {
        if (!fields->items[i].has_rivals)
            continue;
        const bool is_absent = !nodes[parser->nodes[i]].end;
        bool is_rivalled = false;
        for (const JsonNode *node = end - parser->json.rival_count; node < end; node++)
            is_rivalled |= node->end && node->rival.field == i &&
                           (is_absent || node->rival.kind == RIVAL_ALWAYS);
        if (is_absent && !is_rivalled)
            return false;
        any |= is_rivalled;
    }
    return any;
}

/* A log's other messages may hold JSON too. */
static bool has_any_role(const JsonParser *parser, const ColumnMap *fields) {
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i].used && parser->json.nodes.items[parser->nodes[i]].end)
            return true;
    return !fields->count;
}

/* The general way to a row's fields. Returns whether the line could serve as a pattern. */
static bool read_row(Rows *rows, size_t row) {
    JsonParser *const parser = rows->parser;
    const ColumnMap *const roles = &rows->layout->fields;
    Cut *const cuts = rows_packed(rows, row), *const fields = cuts + LINE_CUTS;
    Fault fault = json_read_line(&parser->json, cuts[0]);
    if (parser->json.rival_count && !fault && has_other_keys(parser, roles))
        fault = FAULT_OTHER_KEY;
    const bool has_role = has_any_role(parser, roles);
    if (parser->json.has_prose && !fault && !has_role)
        fault = FAULT_PROSE;
    if (fault && !fault_leaves_fields(fault)) {
        rows_blank(rows, row, fault);
        return false;
    }
    if (fault)
        rows_mark(rows, row, fault);
    for (size_t i = 0; i < parser->used.count; i++) {
        const size_t field = parser->used.items[i];
        const JsonNode *const node = &parser->json.nodes.items[parser->nodes[field]];
        fields[2 * field] = node->start;
        fields[2 * field + 1] = MAX(node->end, 1);
    }
    return !fault && has_role;
}

/* Leaves the lines that fit no pattern, and drops the patterns that few fit. */
static void apply_patterns(Rows *rows, JsonLines *lines) {
    JsonParser *const parser = rows->parser;
    for (size_t i = 0; i < parser->pattern_count && lines->count;) {
        const size_t before = lines->count;
        json_pattern_apply(&parser->patterns[i], &parser->json, lines, rows);
        if (before - lines->count >= rows->count / RAREST_PATTERN + (rows->count > 1)) {
            i++;
            continue;
        }
        const JsonPattern dropped = parser->patterns[i];
        parser->patterns[i] = parser->patterns[--parser->pattern_count];
        parser->patterns[parser->pattern_count] = dropped;
    }
}

static void learn_pattern(Rows *rows, size_t row) {
    JsonParser *const parser = rows->parser;
    JsonPattern *const pattern = &parser->patterns[parser->pattern_count];
    bool is_sound = json_pattern_learn(pattern, &parser->json, rows_packed(rows, row)[0]);
    for (size_t i = 0; is_sound && i < parser->used.count; i++) {
        const size_t field = parser->used.items[i];
        is_sound =
            json_pattern_want(pattern, field, &parser->json.nodes.items[parser->nodes[field]]);
    }
    parser->pattern_count += is_sound;
}

static void fill(Rows *rows) {
    JsonParser *const parser = rows->parser;
    JsonLines lines;
    json_start(&parser->json, rows_pack_lines(rows));
    lines.count = rows->count;
    for (uint32_t row = 0; row < lines.count; row++)
        lines.rows[row] = row;

    apply_patterns(rows, &lines);
    bool may_learn =
        parser->pattern_count < MOST_PATTERNS && lines.count > rows->count / RAREST_PATTERN;
    for (size_t i = 0; i < lines.count; i++)
        if (read_row(rows, lines.rows[i]) && may_learn) {
            learn_pattern(rows, lines.rows[i]);
            may_learn = false;
        }
    for (size_t i = 0; i < parser->used.count; i++) {
        const size_t field = parser->used.items[i];
        if (parser->json.nodes.items[parser->nodes[field]].was_met)
            rows->met |= rows_field_bit(field);
    }
}

static Fault check(Dialect dialect, Text raw) {
    (void)dialect;
    return text_take(&raw, "[{") ? FAULT_NESTED_VALUE : FAULT_NONE;
}

const Syntax JSON_SYNTAX = {
    .name = "json",
    .has_keys = true,
    .recognise = recognise,
    .sample = read_objects,
    .open = open_json,
    .fill = fill,
    .close = close_json,
    .text = json_text,
    .check = check,
};
