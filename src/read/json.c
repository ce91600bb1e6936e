#include "read/json.h"

#include "read/kernel.h"

/* UNWANTED stands for every path that nobody asked for. No path has these nodes' names. */
enum { UNWANTED, ROOT, MOST_EXPLORED = 50000, MOST_KEYS = 4096, LONGEST_PATH = 1024 };

static Id add_node(Json *json, Text path) {
    const Id id = dictionary_intern(&json->paths, path);
    if (id == json->nodes.count)
        APPEND(json->nodes) = (JsonNode){0};
    return id;
}

void json_init(Json *json) {
    *json = (Json){0};
    add_node(json, text_of("\n"));
    add_node(json, text_of("\n\n"));
    json->nodes.items[ROOT].is_parent = true;
}

void json_free(Json *json) {
    for (size_t i = 0; i < json->nodes.count; i++)
        memo_free(&json->nodes.items[i].keys);
    free(json->nodes.items);
    free(json->string_stops);
    dictionary_free(&json->paths);
    buffer_free(&json->path);
    buffer_free(&json->scratch);
}

Id json_want(Json *json, Text path) {
    for (size_t size = 0; size < path.size; size++)
        if (path.bytes[size] == '.') {
            const Id parent = add_node(json, (Text){path.bytes, size});
            json->nodes.items[parent].is_parent = true;
        }
    return add_node(json, path);
}

bool json_has_met(const Json *json, Text path) {
    return json->nodes.items[dictionary_find(&json->paths, path)].was_met;
}

void json_start(Json *json, Text text) {
    const size_t steps = text.size / STEP + 1;
    json->text = text;
    json->string_stops = reallocate(json->string_stops, 2 * steps, sizeof *json->string_stops);
    json->word_stops = json->string_stops + steps;
    kernel->mark_json(text, json->string_stops, json->word_stops);
}

/* Every line ends in a stop, so there always is a next one. */
ALWAYS_INLINE size_t next_stop(const uint64_t *stops, size_t at) {
    uint64_t bits = stops[at / STEP] >> at % STEP;
    while (!bits) {
        at = (at / STEP + 1) * STEP;
        bits = stops[at / STEP];
    }
    return at + trailing_zeros(bits);
}

/* The functions that read return the offset after what they read, or 0 for a syntax error. */

ALWAYS_INLINE size_t skip_blanks(const char *text, size_t at) {
    while ((unsigned char)text[at] <= ' ' && is_blank(text[at]))
        at++;
    return at;
}

ALWAYS_INLINE size_t read_string(const Json *json, const char *text, size_t at) {
    at = next_stop(json->string_stops, at + 1);
    while (RARELY(text[at] != '"')) {
        if (text[at] == '\n' || text[at + 1] == '\n')
            return 0;
        at = next_stop(json->string_stops, at + 2);
    }
    return at + 1;
}

static Id find_child(Json *json, Id parent, Text name) {
    json->path.size = 0;
    if (parent != ROOT) {
        buffer_add(&json->path, json->paths.texts.items[parent]);
        buffer_add_byte(&json->path, '.');
    }
    buffer_add(&json->path, name);
    const Text path = buffer_text(&json->path);
    Id child = dictionary_find(&json->paths, path);
    if (child == NO_ID && json->exploring && json->nodes.count < MOST_EXPLORED &&
        path.size < LONGEST_PATH) {
        child = add_node(json, path);
        json->nodes.items[child].is_parent = true;
    }
    if (child == NO_ID || child == ROOT)
        return UNWANTED;
    json->nodes.items[child].was_met = true;
    return child;
}

NEVER_INLINE Id learn_member(Json *json, Id parent, Text key) {
    const Memo *const known = &json->nodes.items[parent].keys;
    Id child = known->slots ? memo_search(known, key) : NO_ID;
    if (child != NO_ID)
        return child;
    child = find_child(json, parent, json_text(key, &json->scratch));
    Memo *const keys = &json->nodes.items[parent].keys;
    if (!keys->slots && !json->exploring)
        memo_init(keys);
    if (keys->slots && keys->count < MOST_KEYS)
        memo_add(keys, key, child);
    return child;
}

ALWAYS_INLINE Id find_member(Json *json, Id parent, Text key) {
    const Memo *const keys = &json->nodes.items[parent].keys;
    const Id child = keys->words == 2   ? memo_find(keys, 2, key)
                     : keys->words == 1 ? memo_find(keys, 1, key)
                     : keys->words == 4 ? memo_find(keys, 4, key)
                                        : NO_ID;
    return RARELY(child == NO_ID) ? learn_member(json, parent, key) : child;
}

static Id find_element(Json *json, Id parent, size_t index) {
    char digits[24], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + index % 10);
    while (index /= 10);
    return find_child(json, parent, text_between(first, digits + sizeof digits));
}

static size_t read_object(Json *json, size_t at, Id node, int depth);
static size_t read_array(Json *json, size_t at, Id node, int depth);

ALWAYS_INLINE size_t read_value(Json *json, const char *text, size_t at, Id node, int depth) {
    size_t end;
    if (text[at] == '"') {
        end = read_string(json, text, at);
    } else if (text[at] != '{' && text[at] != '[') {
        end = next_stop(json->word_stops, at);
        end = end == at ? 0 : end;
    } else if (depth == DEEPEST_JSON) {
        json->fault = FAULT_DEEP_JSON;
        end = 0;
    } else {
        const Id parent = json->nodes.items[node].is_parent ? node : UNWANTED;
        end = (text[at] == '{' ? read_object : read_array)(json, at, parent, depth + 1);
    }
    json->nodes.items[node].start = (Cut)at;
    json->nodes.items[node].end = (Cut)end + 1;
    return end;
}

static size_t read_object(Json *json, size_t at, Id node, int depth) {
    const char *const text = json->text.bytes;
    at = skip_blanks(text, at + 1);
    if (text[at] == '}')
        return at + 1;
    for (;;) {
        const size_t key = at;
        if (RARELY(text[at] != '"' || !(at = read_string(json, text, at))))
            return 0;
        const Id child =
            node == UNWANTED ? UNWANTED : find_member(json, node, (Text){text + key, at - key});
        if (RARELY(text[at] != ':') && text[at = skip_blanks(text, at)] != ':')
            return 0;
        if (RARELY(!(at = read_value(json, text, skip_blanks(text, at + 1), child, depth))))
            return 0;
        if (text[at] != ',' && text[at = skip_blanks(text, at)] != ',')
            return text[at] == '}' ? at + 1 : 0;
        at = skip_blanks(text, at + 1);
    }
}

static size_t read_array(Json *json, size_t at, Id node, int depth) {
    const char *const text = json->text.bytes;
    at = skip_blanks(text, at + 1);
    if (text[at] == ']')
        return at + 1;
    for (size_t index = 0;; index++) {
        const Id child = node == UNWANTED ? UNWANTED : find_element(json, node, index);
        if (!(at = read_value(json, text, at, child, depth)))
            return 0;
        if (text[at = skip_blanks(text, at)] != ',')
            return text[at] == ']' ? at + 1 : 0;
        at = skip_blanks(text, at + 1);
    }
}

Fault json_read_line(Json *json, size_t *at) {
    const char *const text = json->text.bytes;
    for (size_t i = ROOT + 1; i < json->nodes.count; i++)
        json->nodes.items[i].start = json->nodes.items[i].end = 0;
    json->fault = FAULT_NOT_JSON;
    size_t end = *at;
    if (RARELY(text[end] != '{')) {
        const bool marked = text_starts_with(text_after(json->text, end), BYTE_ORDER_MARK);
        end = skip_blanks(text, end + (marked ? strlen(BYTE_ORDER_MARK) : 0));
    }
    if (text[end] == '{' && (end = read_object(json, end, ROOT, 1)) &&
        text[end = skip_blanks(text, end)] == '\n') {
        *at = end + 1;
        return FAULT_NONE;
    }
    Text rest = text_after(json->text, *at);
    *at += text_cut(&rest, '\n').size + 1;
    return json->fault;
}
