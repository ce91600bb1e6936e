#include "scan/json_pattern.h"

#include "base/wide.h"
#include "scan/json_stops.h"

enum { WORDS = 2, MOST_NODES = 512, LEADS_PER_STEP = 16, ABSENT = -1 };

typedef enum {
    VALUE_NONE,
    VALUE_OUTER,
    VALUE_INNER, /* in the JSON that a string holds, and so with its quotes escaped */
} ValueKind;

/* Some fixed bytes, and then perhaps a value. */
typedef struct PatternStep {
    uint64_t words[WORDS], masks[WORDS];
    size_t size;
    ValueKind kind;
    int depth;   /* of the value */
    Cut learned; /* where it was */
    bool is_wanted;
} PatternStep;

typedef struct PatternField {
    size_t field;
    ptrdiff_t step;
} PatternField;

static void add_steps(JsonPattern *pattern, const char *text, size_t at, size_t end, ValueKind kind,
                      int depth) {
    while (at < end) {
        PatternStep step = {.size = MIN(end - at, 8 * WORDS), .depth = depth, .learned = (Cut)end};
        for (size_t i = 0; i < WORDS; i++) {
            step.words[i] = load_word(text + at + 8 * i);
            step.masks[i] =
                load_word((const char *)CACHE_MASKS + CACHE_LONGEST - step.size + 8 * i);
        }
        at += step.size;
        step.kind = at == end ? kind : VALUE_NONE;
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

static bool is_inner_quote(const char *bytes) {
    return bytes[0] == '\\' && bytes[1] == '"';
}

/* The offset after a word or a string that has no escapes of its own, or 0. */
ALWAYS_INLINE size_t inner_value_end(const JsonText *input, size_t at) {
    const char *const text = input->text.bytes;
    if (is_inner_quote(text + at)) {
        at = json_plain_end(text, at + 2);
        return is_inner_quote(text + at) ? at + 2 : 0;
    }
    const size_t end = next_stop(input->word_stops, at);
    const bool is_word = end > at && text[at] > ' ' && !opens_container(text[at]) &&
                         text[end - 1] > ' ' && json_plain_end(text, at) >= end;
    return is_word ? end : 0;
}

typedef struct {
    JsonPattern *pattern;
    Json *json;
    size_t fixed; /* where the bytes start that are in no step yet */
} Learner;

/* Returns the offset after the object at `at`, or 0. An object that holds wanted paths is part of
 * the pattern, also in a string, and any other is one value. */
static size_t learn_object(Learner *learner, size_t at, ValueKind kind, int depth) {
    Json *const json = learner->json;
    const char *const text = json->input.text.bytes;
    const bool is_inner = kind == VALUE_INNER;
    if (text[at] != '{')
        return 0;
    for (at = skip_blanks(text, at + 1); text[at] != '}'; at = skip_blanks(text, at)) {
        at = skip_blanks(text, at + (text[at] == ','));
        if (is_inner ? !is_inner_quote(text + at) : text[at] != '"')
            return 0;
        at = is_inner ? inner_value_end(&json->input, at) : string_end(&json->input, at);
        if (!at || text[at = skip_blanks(text, at)] != ':')
            return 0;
        at = skip_blanks(text, at + 1);
        if (!is_parent_at(json, at)) {
            add_steps(learner->pattern, text, learner->fixed, at, kind, depth);
            learner->fixed = at =
                is_inner ? inner_value_end(&json->input, at) : json_skip_value(json, at, depth, 0);
        } else if (text[at] == '"') {
            at = learn_object(learner, at + 1, VALUE_INNER, depth + 1)
                     ? string_end(&json->input, at)
                     : 0;
        } else {
            at = learn_object(learner, at, kind, depth + 1);
        }
        if (!at)
            return 0;
    }
    return at + 1;
}

bool json_pattern_learn(JsonPattern *pattern, Json *json, size_t at) {
    const char *const text = json->input.text.bytes;
    pattern->steps.count = pattern->fields.count = 0;
    Learner learner = {pattern, json, object_start(&json->input, at)};
    if (json->nodes.count > MOST_NODES ||
        !(at = learn_object(&learner, learner.fixed, VALUE_OUTER, 1)))
        return false;
    at = skip_blanks(text, at);
    add_steps(pattern, text, learner.fixed, at + 1, VALUE_NONE, 0);
    return text[at] == '\n';
}

bool json_pattern_want(JsonPattern *pattern, size_t field, const JsonNode *node) {
    PatternField wanted = {field, ABSENT};
    for (size_t i = 0; node->end && i < pattern->steps.count; i++)
        if (pattern->steps.items[i].kind && pattern->steps.items[i].learned == node->start) {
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
                          size_t at, ValueKind kind) {
    const char *const text = input->text.bytes;
    uint64_t difference = 0;
    UNROLL for (size_t i = 0; i < WORDS; i++) {
        difference |= (load_word(text + at + 8 * i) ^ step->words[i]) & step->masks[i];
    }
    if (RARELY(difference))
        return 0;
    at += step->size;
    if (kind != VALUE_OUTER)
        return kind == VALUE_INNER ? inner_value_end(input, at) : at;
    if (text[at] == '"')
        return string_end(input, at);
    if (RARELY((unsigned char)text[at] <= ' '))
        return 0;
    if (opens_container(text[at]))
        return json_skip_value(json, at, step->depth, number * LEADS_PER_STEP);
    const size_t end = next_stop(input->word_stops, at);
    return RARELY(end == at) ? 0 : end;
}

ALWAYS_INLINE void advance(PatternStep step, size_t number, Json *json, Front *front,
                           JsonLines *misfits, ValueKind kind) {
    const JsonText input = json->input;
    size_t count = front->count;
    for (size_t i = 0; i < count;) {
        const size_t at = front->ends[i], end = pass(&step, number, json, &input, at, kind);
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
        if (step.kind == VALUE_OUTER)
            advance(step, number, json, &front, lines, VALUE_OUTER);
        else if (step.kind == VALUE_INNER)
            advance(step, number, json, &front, lines, VALUE_INNER);
        else
            advance(step, number, json, &front, lines, VALUE_NONE);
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
