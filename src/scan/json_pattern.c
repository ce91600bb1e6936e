#include "scan/json_pattern.h"

#include "base/wide.h"
#include "scan/json_stops.h"

enum { WORDS = 2, MOST_NODES = 512, LEADS_PER_STEP = 16, ABSENT = -1 };

/* Some fixed bytes, and then perhaps a value. */
typedef struct PatternStep {
    uint64_t words[WORDS], masks[WORDS];
    size_t size;
    int depth;   /* of the value, or 0 for none */
    Cut learned; /* where the value was */
    bool is_wanted;
} PatternStep;

typedef struct PatternField {
    size_t field;
    ptrdiff_t step;
} PatternField;

static void add_steps(JsonPattern *pattern, const char *text, size_t at, size_t end, int depth) {
    while (at < end) {
        PatternStep step = {.size = MIN(end - at, 8 * WORDS), .learned = (Cut)end};
        for (size_t i = 0; i < WORDS; i++) {
            step.words[i] = load_word(text + at + 8 * i);
            step.masks[i] =
                load_word((const char *)CACHE_MASKS + CACHE_LONGEST - step.size + 8 * i);
        }
        at += step.size;
        step.depth = at == end ? depth : 0;
        APPEND(pattern->steps) = step;
    }
}

static bool is_parent_at(const Json *json, size_t at) {
    for (size_t i = 0; i < json->nodes.count; i++)
        if (json->nodes.items[i].is_parent && json->nodes.items[i].end &&
            json->nodes.items[i].start == at)
            return true;
    return false;
}

/* Where the object of a line starts, or else some byte that is no brace. */
ALWAYS_INLINE size_t object_start(const JsonText *input, size_t at) {
    const char first = input->text.bytes[at];
    if (first == '{' || RARELY(first == '#' || first <= ' ' || first == BYTE_ORDER_MARK[0]))
        return at;
    return find_object(input, at);
}

/* An object that holds wanted paths is part of the pattern, and any other is one value. */
bool json_pattern_learn(JsonPattern *pattern, Json *json, size_t at) {
    const char *const text = json->input.text.bytes;
    pattern->steps.count = pattern->fields.count = 0;
    size_t fixed = at = object_start(&json->input, at);
    if (text[at++] != '{' || json->nodes.count > MOST_NODES)
        return false;
    for (int depth = 1; depth;) {
        if (text[at] != '"') {
            depth -= text[at++] == '}';
            continue;
        }
        at = skip_blanks(text, skip_blanks(text, string_end(&json->input, at)) + 1);
        if (!is_parent_at(json, at)) {
            add_steps(pattern, text, fixed, at, depth);
            fixed = at = json_skip_value(json, at, depth, 0);
            assert(at);
        } else if (text[at++] == '{') {
            depth++;
        } else {
            return false;
        }
    }
    at = skip_blanks(text, at);
    add_steps(pattern, text, fixed, at + 1, 0);
    return text[at] == '\n';
}

bool json_pattern_want(JsonPattern *pattern, size_t field, const JsonNode *node) {
    PatternField wanted = {field, ABSENT};
    for (size_t i = 0; node->end && i < pattern->steps.count; i++)
        if (pattern->steps.items[i].depth && pattern->steps.items[i].learned == node->start) {
            pattern->steps.items[i].is_wanted = true;
            wanted.step = (ptrdiff_t)i;
        }
    APPEND(pattern->fields) = wanted;
    return !node->end || wanted.step != ABSENT;
}

/* The lines that have fitted so far. One that fails is given up for the last of them. */
typedef struct {
    uint32_t rows[MOST_ROWS];
    Cut starts[MOST_ROWS], ends[MOST_ROWS]; /* of the latest value */
    size_t count;
} Front;

/* The offset after the step, or 0. */
ALWAYS_INLINE size_t pass(const PatternStep *step, size_t number, Json *json, const JsonText *input,
                          size_t at, bool has_value) {
    const char *const text = input->text.bytes;
    uint64_t difference = 0;
    UNROLL for (size_t i = 0; i < WORDS; i++) {
        difference |= (load_word(text + at + 8 * i) ^ step->words[i]) & step->masks[i];
    }
    if (RARELY(difference))
        return 0;
    at += step->size;
    if (!has_value)
        return at;
    if (text[at] == '"')
        return string_end(input, at);
    if (RARELY((unsigned char)text[at] <= ' '))
        return 0;
    if ((text[at] | ('[' ^ '{')) == '{')
        return json_skip_value(json, at, step->depth, number * LEADS_PER_STEP);
    const size_t end = next_stop(input->word_stops, at);
    return RARELY(end == at) ? 0 : end;
}

ALWAYS_INLINE void advance(PatternStep step, size_t number, Json *json, Front *front,
                           JsonLines *misfits, bool has_value) {
    const JsonText input = json->input;
    size_t count = front->count;
    for (size_t i = 0; i < count;) {
        const size_t at = front->ends[i], end = pass(&step, number, json, &input, at, has_value);
        if (RARELY(!end)) {
            misfits->rows[misfits->count++] = front->rows[i];
            front->rows[i] = front->rows[--count];
            front->ends[i] = front->ends[count];
            continue;
        }
        front->starts[i] = (Cut)(at + step.size);
        front->ends[i++] = (Cut)end;
    }
    front->count = count;
}

ALWAYS_INLINE void set_fields(const JsonPattern *pattern, ptrdiff_t step, const Front *front,
                              Rows *rows) {
    const size_t stride = rows->stride, count = front->count;
    for (size_t n = 0; n < pattern->fields.count; n++) {
        if (pattern->fields.items[n].step != step)
            continue;
        Cut *restrict const cuts =
            rows_packed(rows, 0) + LINE_CUTS + 2 * pattern->fields.items[n].field;
        UNROLL_TWICE for (size_t i = 0; i < count; i++) {
            cuts[front->rows[i] * stride] = step == ABSENT ? 0 : front->starts[i];
            cuts[front->rows[i] * stride + 1] = step == ABSENT ? 1 : front->ends[i] + 1;
        }
    }
}

ALWAYS_INLINE void apply_steps(const JsonPattern *pattern, Json *json, JsonLines *lines,
                               Rows *rows) {
    Front front;
    const JsonText input = json->input;
    const Column all = {input.text.bytes, rows_packed(rows, 0), nullptr, rows->stride};
    const size_t count = front.count = lines->count;
    memcpy(front.rows, lines->rows, count * sizeof *front.rows);
    for (size_t i = 0; i < count; i++)
        front.ends[i] = (Cut)object_start(&input, all.starts[front.rows[i] * all.stride]);
    lines->count = 0;
    for (size_t number = 0; number < pattern->steps.count && front.count; number++) {
        const PatternStep step = pattern->steps.items[number];
        if (step.depth)
            advance(step, number, json, &front, lines, true);
        else
            advance(step, number, json, &front, lines, false);
        if (step.is_wanted)
            set_fields(pattern, (ptrdiff_t)number, &front, rows);
    }
    set_fields(pattern, ABSENT, &front, rows);
}

BUILD_TWICE(apply, apply_steps,
            (const JsonPattern *pattern, Json *json, JsonLines *lines, Rows *rows),
            (pattern, json, lines, rows))

void json_pattern_apply(const JsonPattern *pattern, Json *json, JsonLines *lines, Rows *rows) {
    apply(pattern, json, lines, rows);
}

void json_pattern_free(JsonPattern *pattern) {
    release(pattern->steps.items);
    release(pattern->fields.items);
    *pattern = (JsonPattern){};
}
