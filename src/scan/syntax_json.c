/* JSON Lines, whose fields are dotted paths. */
#include "scan/json.h"
#include "scan/syntax.h"

typedef struct {
    Json json;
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
    for (size_t at = 0, start = 0; at < opening.size && sample->line_count <= OPENING_LINES;
         start = at) {
        const Fault fault = json_read_line(&json, &at);
        sample->has_damage |= fault && fault != FAULT_PROSE && fault != FAULT_COMMENT;
        if (fault)
            continue;
        SampleLine *const line = sample_add_line(
            sample, (Text){opening.bytes + start, at - start - 1}, json.nodes.count - first);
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

static void fill(Rows *rows) {
    JsonParser *const parser = rows->parser;
    const ColumnMap *const roles = &rows->layout->fields;
    const size_t *const first = parser->used.items, *const end = first + parser->used.count;
    const size_t most = rows_most_keyed(rows);
    if (!rows->next)
        json_start(&parser->json, rows->text);
    rows_begin_packing(rows, most);
    rows->base = rows->text.bytes;
    while (rows->next < rows->text.size && rows->count < most) {
        const Cut start = (Cut)rows->next;
        Fault fault = json_read_line(&parser->json, &rows->next);
        if (parser->json.rival_count && !fault && has_other_keys(parser, roles))
            fault = FAULT_OTHER_KEY;
        if (parser->json.has_prose && !fault && !has_any_role(parser, roles))
            fault = FAULT_PROSE;
        const bool is_whole = !fault || fault_leaves_fields(fault);
        Cut *const fields = rows_pack(rows, start, (Cut)rows->next, is_whole ? FAULT_NONE : fault);
        if (RARELY(fault))
            rows_mark_last(rows, fault);
        for (const size_t *i = first; is_whole && i < end; i++) {
            const JsonNode *const node = &parser->json.nodes.items[parser->nodes[*i]];
            fields[2 * *i] = node->start;
            fields[2 * *i + 1] = MAX(node->end, 1);
        }
    }
    for (const size_t *i = first; i < end; i++)
        rows->met |= parser->json.nodes.items[parser->nodes[*i]].was_met ? rows_field_bit(*i) : 0;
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
