/* JSON Lines, whose fields are dotted paths. */
#include "scan/json.h"
#include "scan/syntax.h"

typedef struct {
    Json json;
    Id nodes[]; /* by field */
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
        if (json_read_line(&json, &at))
            continue;
        SampleLine *const line = sample_add_line(
            sample, (Text){opening.bytes + start, at - start - 1}, json.nodes.count - first);
        for (size_t i = 0; i < line->count; i++) {
            const JsonNode *const node = &json.nodes.items[first + i];
            if (node->end && opening.bytes[node->start] != '{' && opening.bytes[node->start] != '[')
                sample_set_field(sample, line, i,
                                 (Text){opening.bytes + node->start, node->end - node->start - 1});
        }
    }
    SampleLine *const paths = &sample->lines[0];
    sample->width = paths->count = paths->filled = json.nodes.count - first;
    paths->fields = arena_allocate(&sample->arena, paths->count, sizeof(Text));
    for (size_t i = 0; i < paths->count; i++)
        paths->fields[i] = arena_copy(&sample->arena, json.paths.texts.items[first + i]);
    json_free(&json);
}

static void open_json(Rows *rows) {
    const ColumnMap *const fields = &rows->layout->fields;
    JsonParser *const parser = rows->parser =
        allocate(1, sizeof *parser + fields->count * sizeof(Id));
    json_init(&parser->json);
    parser->json.rivals = rows->layout->rivals;
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i].used)
            parser->nodes[i] = json_want(&parser->json, fields->items[i].name);
    if (rows->layout->family.size)
        parser->json.closed = json_want(&parser->json, rows->layout->family);
}

static void close_json(Rows *rows) {
    JsonParser *const parser = rows->parser;
    json_free(&parser->json);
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

static void fill(Rows *rows) {
    JsonParser *const parser = rows->parser;
    const size_t field_count = rows->layout->fields.count;
    const size_t most = MIN(BATCH_ROWS, FEWEST_ROWS + ROWS_FIELDS / field_count);
    if (!rows->next)
        json_start(&parser->json, rows->text);
    rows_begin_packing(rows, most);
    rows->base = rows->text.bytes;
    while (rows->next < rows->text.size && rows->count < most) {
        const Cut start = (Cut)rows->next;
        Fault fault = json_read_line(&parser->json, &rows->next);
        if (parser->json.rival_count && !fault && has_other_keys(parser, &rows->layout->fields))
            fault = FAULT_OTHER_KEY;
        Cut *const fields = rows_pack(rows, start, (Cut)rows->next,
                                      fault && rows->base[start] == '#' ? FAULT_COMMENT : fault);
        for (size_t i = 0; !fault && i < field_count; i++) {
            const JsonNode *const node = &parser->json.nodes.items[parser->nodes[i]];
            fields[2 * i] = node->start;
            fields[2 * i + 1] = MAX(node->end, 1);
        }
    }
    for (size_t i = 0; i < field_count; i++)
        rows->met |= parser->json.nodes.items[parser->nodes[i]].was_met ? rows_field_bit(i) : 0;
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
