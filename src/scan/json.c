#include "scan/json.h"

#include "base/numeral.h"
#include "scan/json_stops.h"
#include "scan/kernel.h"

/* UNWANTED stands for every path that nobody asked for, and STRANGER for those in the closed node.
 * No path has these nodes' names. */
enum {
    UNWANTED,
    ROOT,
    STRANGER,
    MOST_EXPLORED = 50000,
    MOST_KEYS = 4096,
    MOST_RIVALS = 256,
    LONGEST_PATH = 1024
};

static Id add_node(Json *json, Text path) {
    const Id id = dictionary_intern(&json->paths, path);
    if (id == json->nodes.count)
        APPEND(json->nodes) = (JsonNode){};
    return id;
}

void json_init(Json *json) {
    *json = (Json){};
    add_node(json, text_of("\n"));
    add_node(json, text_of("\n\n"));
    add_node(json, text_of("\n\n\n"));
    json->nodes.items[ROOT].is_parent = true;
    json->leads = allocate(MOST_LEADS, sizeof *json->leads);
}

void json_free(Json *json) {
    for (size_t i = 0; i < json->nodes.count; i++)
        cache_free(&json->nodes.items[i].keys);
    release(json->nodes.items);
    release(json->input.string_stops);
    release(json->inner.input.string_stops);
    release(json->inner.origins.items);
    release(json->inner.outer.items);
    buffer_free(&json->inner.bytes);
    release(json->leads);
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

static void mark_stops(JsonText *input, Text text) {
    enum { SPARE = 2 * STEP / 8 };
    const size_t size = text.size / STEP * (STEP / 8) + SPARE;
    input->text = text;
    input->string_stops = reserve(input->string_stops, &input->capacity, size, 2);
    input->word_stops = input->string_stops + size;
    memset(input->word_stops - SPARE, 0, SPARE);
    memset(input->word_stops + size - SPARE, 0, SPARE);
    kernel->mark_json(text, input->string_stops, input->word_stops);
}

void json_start(Json *json, Text text) {
    mark_stops(&json->input, text);
}

/* The functions that read return the offset after what they read, or 0 for a syntax error. */

static Id add_if_rival(Json *json, Text path) {
    const Rival rival = json->rivals.of(json->rivals.context, path);
    if (rival.kind == RIVAL_NONE || json->rival_count == MOST_RIVALS)
        return NO_ID;
    const Id node = add_node(json, path);
    json->nodes.items[node].rival = rival;
    json->rival_count++;
    return node;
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
    if (child == NO_ID && json->rivals.of && parent != json->closed)
        child = add_if_rival(json, path);
    if (child == NO_ID || child <= STRANGER)
        return parent == json->closed ? STRANGER : UNWANTED;
    json->nodes.items[child].was_met = true;
    return child;
}

static Id find_member(Json *json, Id parent, Text key) {
    const TextCache *const known = &json->nodes.items[parent].keys;
    Id child = known->slots ? cache_search(known, key) : NO_ID;
    if (child != NO_ID)
        return child;
    child = find_child(json, parent, json_text(key, &json->scratch));
    TextCache *const keys = &json->nodes.items[parent].keys;
    if (!keys->slots && !json->exploring)
        cache_init(keys);
    if (keys->slots && keys->count < MOST_KEYS)
        cache_add(keys, key, child);
    return child;
}

static Id find_element(Json *json, Id parent, size_t index) {
    const Numeral digits = numeral_whole(index);
    return find_child(json, parent, (Text){digits.string, digits.size});
}

static size_t read_object(Json *json, size_t at, Id node, int depth);
static size_t read_array(Json *json, size_t at, Id node, int depth);
NEVER_INLINE void read_inner(Json *json, size_t at, size_t end, Id node, int depth);

ALWAYS_INLINE size_t read_value(Json *json, const char *text, size_t at, Id node, int depth) {
    size_t end;
    if (RARELY(text[at] <= ' ')) /* a lead that recurs may have more blanks after it this time */
        at = skip_blanks(text, at);
    if (text[at] == '"') {
        end = string_end(&json->input, at);
        if (RARELY(json->nodes.items[node].is_parent) && end)
            read_inner(json, at, end, node, depth);
    } else if (text[at] != '{' && text[at] != '[') {
        end = next_stop(json->input.word_stops, at);
        end = end == at ? 0 : end;
    } else if (depth == DEEPEST_JSON) {
        json->fault = FAULT_DEEP_JSON;
        end = 0;
    } else {
        const Id parent = json->nodes.items[node].is_parent ? node : UNWANTED;
        end = text[at] == '[' && parent == UNWANTED ? at + kernel->plain_array_size(text + at) : at;
        if (end == at)
            end = (text[at] == '{' ? read_object : read_array)(json, at, parent, depth + 1);
    }
    json->has_repeat |= (json->nodes.items[node].end != 0) & (node > STRANGER);
    json->nodes.items[node].start = (Cut)at;
    json->nodes.items[node].end = (Cut)end + 1;
    return end;
}

/* Reads from the "{" or the previous value up to the next value, and sets `*child`; or else past
 * the "}", and sets it to NO_ID. */
NEVER_INLINE size_t read_lead(Json *json, size_t at, Id node, bool is_first, Id *child) {
    const char *const text = json->input.text.bytes;
    at = skip_blanks(text, at + is_first);
    *child = NO_ID;
    if (text[at] == '}')
        return at + 1;
    if (!is_first && text[at] != ',')
        return 0;
    const size_t key = at = skip_blanks(text, at + !is_first);
    if (text[at] != '"' || !(at = string_end(&json->input, at)))
        return 0;
    *child = node == UNWANTED ? UNWANTED : find_member(json, node, (Text){text + key, at - key});
    at = skip_blanks(text, at);
    return text[at] == ':' ? skip_blanks(text, at + 1) : 0;
}

ALWAYS_INLINE size_t read_members(Json *json, size_t at, Id node, int depth) {
    const char *const text = json->input.text.bytes;
    for (uint32_t context = 2 * node + 2;; context |= 1) {
        Lead *const lead = &json->leads[json->lead_count++ % MOST_LEADS];
        Id child = lead->child;
        if (RARELY(!lead_recurs(lead, text + at, context))) {
            const size_t start = at;
            if (!(at = read_lead(json, at, node, context % 2 == 0, &child)))
                return 0;
            lead_remember(lead, (Text){text + start, at - start}, context, child);
        } else {
            at += lead->size;
        }
        if (child == NO_ID || RARELY(!(at = read_value(json, text, at, child, depth))))
            return at;
    }
}

static size_t read_object(Json *json, size_t at, Id node, int depth) {
    return read_members(json, at, node, depth);
}

static size_t read_array(Json *json, size_t at, Id node, int depth) {
    const char *const text = json->input.text.bytes;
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

size_t json_skip_value(Json *json, size_t at, int depth, size_t first_lead) {
    json->lead_count = first_lead;
    return read_value(json, json->input.text.bytes, at, UNWANTED, depth);
}

/* Reads the objects in a line that has other text too, up to its newline. */
ALWAYS_INLINE Fault read_amid_prose(Json *json, size_t *at, Id node, int depth) {
    const char *const text = json->input.text.bytes;
    size_t end = *at, next = find_object(&json->input, end);
    if (text[next] == '\n') {
        const bool is_damaged = text[end] == '{' || (text[end] == '[' && text[end + 1] == '"') ||
                                (memchr(text + end, '"', next - end) && json_is_debris(text + end));
        *at = next;
        return is_damaged ? FAULT_NOT_JSON : FAULT_PROSE;
    }
    do {
        if (!(end = read_members(json, next, node, depth)))
            return json->fault;
        if (text[next = end] != '\n' && json_is_debris(text + end))
            return FAULT_NOT_JSON;
    } while (text[next] != '\n' && text[next = find_object(&json->input, end)] != '\n');
    *at = next;
    return FAULT_NONE;
}

/* Makes one line of what a string says. */
static void unescape_inner(JsonInner *inner, const char *text, size_t at, size_t end) {
    Buffer *const bytes = &inner->bytes;
    bytes->size = 0;
    char *const line = buffer_room(bytes, end - at + 1 + PADDING);
    Cut *const origins = inner->origins.items =
        reserve(inner->origins.items, &inner->origins.capacity, end - at + 1, sizeof(Cut));
    size_t size = 0;
    while (at < end) {
        origins[size] = (Cut)at;
        if (text[at] != '\\' || text[at + 1] == '"') {
            at += text[at] == '\\';
            line[size++] = text[at++];
            continue;
        }
        bytes->size = size;
        const size_t escape = json_unescape(bytes, (Text){text + at, end - at});
        if (line[size] == '\n')
            line[size] = ' ';
        while (size < bytes->size)
            origins[size++] = (Cut)at;
        at += escape;
    }
    origins[size] = (Cut)end;
    line[size] = '\n';
    memset(line + size + 1, 0, PADDING);
    mark_stops(&inner->input, (Text){line, size + 1});
}

/* Reads the object in the string from `at` to `end`, as the members of `node`. */
NEVER_INLINE void read_inner(Json *json, size_t at, size_t end, Id node, int depth) {
    JsonInner *const inner = &json->inner;
    const JsonText outer = json->input;
    if (inner->is_open || depth == DEEPEST_JSON ||
        (json->exploring && !memchr(outer.text.bytes + at, '{', end - at)))
        return;
    inner->outer.count = 0;
    for (JsonNode *each = json->nodes.items; each < json->nodes.items + json->nodes.count; each++) {
        APPEND(inner->outer) = each->start;
        APPEND(inner->outer) = each->end;
        each->start = each->end = 0;
    }
    unescape_inner(inner, outer.text.bytes, at + 1, end - 1);
    json->input = inner->input;
    inner->is_open = true;
    size_t next = 0;
    const Fault fault = read_amid_prose(json, &next, node, depth + 1);
    inner->is_open = false;
    json->input = outer;
    json->has_prose = true;
    json->has_inner_damage |= fault && fault != FAULT_PROSE;
    for (size_t i = 0; i < json->nodes.count; i++) {
        JsonNode *const each = &json->nodes.items[i];
        const bool was_set = 2 * i < inner->outer.count && inner->outer.items[2 * i + 1];
        if (each->end && !fault) {
            const Text value = text_trim(
                (Text){inner->input.text.bytes + each->start, each->end - 1 - each->start});
            json->has_repeat |= was_set && i > STRANGER;
            each->end = inner->origins.items[each->start + value.size] + 1;
            each->start = inner->origins.items[each->start];
        } else {
            each->start = was_set ? inner->outer.items[2 * i] : 0;
            each->end = was_set ? inner->outer.items[2 * i + 1] : 0;
        }
    }
}

/* Reads a line that does not start with its object. */
NEVER_INLINE Fault read_prefixed(Json *json, size_t *at) {
    const char *const text = json->input.text.bytes;
    if (text[*at] == '#')
        return FAULT_COMMENT;
    if (RARELY(text[*at] == BYTE_ORDER_MARK[0]) &&
        text_starts_with(text_after(json->input.text, *at), BYTE_ORDER_MARK))
        *at += strlen(BYTE_ORDER_MARK);
    *at = skip_blanks(text, *at);
    json->has_prose = text[*at] != '{';
    if (json->has_prose)
        return read_amid_prose(json, at, ROOT, 1);
    const size_t end = read_object(json, *at, ROOT, 1);
    return end && text[*at = skip_blanks(text, end)] == '\n' ? FAULT_NONE : json->fault;
}

Fault json_read_line(Json *json, size_t at) {
    const char *const text = json->input.text.bytes;
    for (size_t i = ROOT + 1; i < json->nodes.count; i++)
        json->nodes.items[i].start = json->nodes.items[i].end = 0;
    json->fault = FAULT_NOT_JSON;
    json->lead_count = 0;
    json->has_repeat = json->has_prose = json->has_inner_damage = false;
    size_t end = at;
    Fault fault = FAULT_NONE;
    if (text[end] != '{')
        fault = read_prefixed(json, &end);
    else if (!(end = read_members(json, end, ROOT, 1)) ||
             text[end = skip_blanks(text, end)] != '\n')
        fault = json->fault;
    if (RARELY(fault))
        return fault;
    return json->exploring                   ? FAULT_NONE
           : json->nodes.items[STRANGER].end ? FAULT_NEW_CLASS
           : json->has_repeat                ? FAULT_KEY_TWICE
           : json->has_inner_damage          ? FAULT_INNER_JSON
                                             : FAULT_NONE;
}
