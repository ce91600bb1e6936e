#include "scan/outline.h"

#include "base/number.h"
#include "scan/fault.h"

/* An object that has not closed within the GLANCE is streamed if it plainly holds records. Any
 * other may yet be one long record, and is waited for as long as one can be. */
enum { GLANCE = 1 << 20, MOST_MEMBERS = 4096 };

bool path_starts_at(Text path, Text name) {
    if (path.size > 1 && text_capture(path, name).size) /* as "true_*" stands for several */
        return true;
    return name.size && path.size >= name.size && text_equal((Text){path.bytes, name.size}, name) &&
           (path.size == name.size || path.bytes[name.size] == '.');
}

static Text first_field(const Reading *reading) {
    return reading->fields[reading->fields[0].size ? 0 : 1];
}

KeyKind outline_kind(const Reading *reading, Text name) {
    if (first_field(reading).size)
        return path_starts_at(reading->fields[0], name)   ? KEY_TRUTH
               : path_starts_at(reading->fields[1], name) ? KEY_PREDICTION
                                                          : KEY_OTHER;
    return reading->is_known(name) ? reading->kind_of(name) : KEY_OTHER;
}

typedef struct {
    bool truth, prediction;
} Roles;

static void add_role(Roles *roles, KeyKind kind) {
    roles->truth |= kind == KEY_TRUTH || kind == KEY_LABEL;
    roles->prediction |= kind == KEY_PREDICTION;
}

static bool make_a_record(const Reading *reading, Roles roles) {
    return reading->lone_key || first_field(reading).size ? roles.truth || roles.prediction
                                                          : roles.truth && roles.prediction;
}

static bool is_named_record(const Reading *reading, Cursor object) {
    Roles roles = {};
    if (!cursor_take(&object, '{'))
        return false;
    for (bool is_first = true; cursor_next(&object, '}', is_first); is_first = false) {
        const Text name = key_name(cursor_key(&object));
        add_role(&roles,
                 first_field(reading).size ? outline_kind(reading, name) : reading->kind_of(name));
        cursor_value(&object);
    }
    return make_a_record(reading, roles);
}

Fit outline_fit(const Reading *reading, Cursor value) {
    if (!cursor_take(&value, '[') || !opens_container(cursor_peek(&value)))
        return FIT_NONE;
    return is_named_record(reading, value) ? FIT_NAMED : FIT_POSSIBLE;
}

static bool holds_arrays(Cursor value) {
    return cursor_take(&value, '[') && cursor_peek(&value) == '[';
}

static Text first_key(Cursor value) {
    return cursor_take(&value, '{') ? key_name(cursor_key(&value)) : text_of("");
}

/* An empty key stands for a value that has none. */
static bool has_key(Cursor value, Text key) {
    if (!cursor_take(&value, '{'))
        return !key.size;
    for (size_t i = 0; i < MOST_MEMBERS && cursor_next(&value, '}', !i); i++) {
        if (text_equal(key_name(cursor_key(&value)), key))
            return true;
        cursor_value(&value);
    }
    return !key.size;
}

static bool is_all_digits(Text text) {
    return text_take_digits(&text).size && !text.size;
}

/* "test.label" goes into each item of the array "test", but "test.0.label" into one. */
static bool goes_into_items(Text path, Text name, Cursor value) {
    if (path.size <= name.size || !path_starts_at(path, name) || !cursor_take(&value, '['))
        return false;
    Text rest = text_after(path, name.size + 1);
    const bool is_index = is_all_digits(text_cut(&rest, '.'));
    return is_index ? !rest.size && cursor_peek(&value) == '[' : cursor_peek(&value) == '{';
}

/* Like [["id7", "cat", "cat"], ...]. */
static bool opens_with_id(Cursor array) {
    Text items[3] = {};
    for (int depth = 0; depth < 2; depth++)
        if (!cursor_take(&array, '['))
            return false;
    for (size_t i = 0; i < COUNT_OF(items) && cursor_next(&array, ']', !i); i++)
        items[i] = cursor_value(&array);
    return !text_equal(items[0], items[1]) && items[2].size && text_equal(items[1], items[2]);
}

static void suggest_keys(const Reading *reading, Cursor array, Text keys[2]) {
    if (opens_with_id(array)) {
        keys[0] = text_of("2");
        keys[1] = text_of("3");
    }
    bool is_known[2] = {false, false};
    if (!cursor_take(&array, '[') || !cursor_take(&array, '{'))
        return;
    for (size_t count = 0; cursor_next(&array, '}', !count); count++) {
        const Text name = key_name(cursor_key(&array));
        const KeyKind kind = outline_kind(reading, name);
        const size_t role = kind ? kind == KEY_PREDICTION : count;
        if (role < 2 && !is_known[role]) {
            keys[role] = name;
            is_known[role] = kind;
        }
        cursor_value(&array);
    }
}

/* What the members of the outermost object are. */
typedef struct {
    size_t count, arrays, objects, records;
    Roles scalars, containers;
    Text first_key; /* of the first member */
    bool are_alike; /* the second has that key too */
    bool has_path;  /* -f reaches into one of them */
    Outline wrapped, deeper;
    Snag snag;
} Survey;

static void consider_array(Outline *best, const Reading *reading, Text owner, Text name,
                           Cursor value) {
    Text path = first_field(reading);
    if (owner.size && path.size)
        path = text_after(path,
                          path_starts_at(path, owner) ? MIN(owner.size + 1, path.size) : path.size);
    const Fit fit = outline_fit(reading, value);
    const bool is_chosen = goes_into_items(path, name, value);
    if (!best->is_chosen && (is_chosen || fit > best->fit)) {
        *best = (Outline){SHAPE_WRAPPED, holds_arrays(value), name, {text_of("1"), text_of("2")},
                          fit,           is_chosen,           owner};
        suggest_keys(reading, value, best->keys);
    }
}

static void survey_member(Survey *survey, const Reading *reading, Text name, Cursor value) {
    const char opener = cursor_peek(&value);
    const Text path = first_field(reading);
    consider_array(&survey->wrapped, reading, (Text){}, name, value);
    Cursor inside = value;
    const bool is_object = name.size && cursor_take(&inside, '{');
    for (size_t i = 0; is_object && i < MOST_MEMBERS && cursor_next(&inside, '}', !i); i++) {
        const Text key = key_name(cursor_key(&inside));
        consider_array(&survey->deeper, reading, name, key, inside);
        cursor_value(&inside);
    }
    survey->has_path |= path.size > name.size && path_starts_at(path, name);
    add_role(opens_container(opener) ? &survey->containers : &survey->scalars,
             outline_kind(reading, name));
    survey->arrays += opener == '[';
    survey->objects += opener == '{';
    if (!survey->count)
        survey->first_key = first_key(value);
    if (survey->count == 1)
        survey->are_alike = has_key(value, survey->first_key);
    if (survey->count++ < 2)
        survey->records += is_named_record(reading, value);
}

static Survey survey_object(const Reading *reading, Cursor object) {
    Survey survey = {};
    cursor_take(&object, '{');
    while (survey.count < MOST_MEMBERS && cursor_next(&object, '}', !survey.count)) {
        const Text name = key_name(cursor_key(&object));
        if (cursor_peek(&object))
            survey_member(&survey, reading, name, object);
        cursor_value(&object);
    }
    survey.snag = object.snag;
    return survey;
}

/* The array that -f chooses may lie beyond another that is too long to look past. */
static bool may_be_chosen_later(const Survey *survey, const Reading *reading, Outline *outline) {
    Text rest = first_field(reading);
    if (!rest.size || survey->snag != SNAG_SHORT || survey->wrapped.fit != FIT_POSSIBLE)
        return false;
    *outline = survey->wrapped;
    outline->name = text_cut(&rest, '.');
    outline->is_chosen = true;
    return rest.size;
}

/* For an object whose names settle nothing. */
static Outline guess_object(const Survey *survey, const Reading *reading) {
    const bool all_objects = survey->objects == survey->count;
    Outline later;
    if (may_be_chosen_later(survey, reading, &later))
        return later;
    const bool has_column = survey->containers.truth || survey->containers.prediction;
    const bool may_have_more = survey->snag == SNAG_SHORT;
    if (survey->wrapped.fit && !(has_column && may_have_more && survey->arrays > 1))
        return survey->wrapped;
    if (survey->scalars.truth)
        return (Outline){SHAPE_SEQUENCE};
    if (all_objects && survey->are_alike)
        return (Outline){is_all_digits(survey->first_key) ? SHAPE_COLUMNS : SHAPE_KEYED};
    if (all_objects && survey->deeper.fit && !survey->records)
        return survey->deeper;
    const bool has_columns =
        survey->arrays > 1 ||
        (may_have_more && survey->count && (survey->arrays || is_all_digits(survey->first_key)));
    return (Outline){has_columns ? SHAPE_COLUMNS : SHAPE_SEQUENCE};
}

/* SHAPE_SEQUENCE stands for a record. `is_glance` says that more of the object can be seen. */
static Outline judge_object(const Survey *survey, const Reading *reading, bool is_glance) {
    const bool all_objects = survey->objects == survey->count;
    if (survey->wrapped.is_chosen)
        return survey->wrapped;
    if (survey->deeper.is_chosen)
        return survey->deeper;
    if (survey->has_path || make_a_record(reading, survey->scalars))
        return (Outline){SHAPE_SEQUENCE};
    if (survey->wrapped.fit == FIT_NAMED)
        return survey->wrapped;
    if (make_a_record(reading, survey->containers))
        return (Outline){is_glance ? SHAPE_UNSURE : SHAPE_COLUMNS};
    if (all_objects && survey->records == 2)
        return (Outline){SHAPE_KEYED};
    if (survey->deeper.fit == FIT_NAMED && !survey->scalars.truth)
        return survey->deeper;
    if (reading->lone_key && !survey->arrays && !survey->objects && survey->count > is_glance)
        return (Outline){SHAPE_KEYED};
    if (is_glance)
        return (Outline){SHAPE_UNSURE};
    return guess_object(survey, reading);
}

/* For an opening that is not of a document as far as it goes. */
static Outline none_so_far(const Cursor *cursor, bool is_all) {
    return (Outline){cursor->snag == SNAG_SHORT && !is_all ? SHAPE_UNSURE : SHAPE_NONE};
}

static Outline outline_object(const Reading *reading, Cursor start, bool is_all, bool is_glance) {
    Cursor after = start, inside = start;
    const bool is_whole = cursor_value(&after).size, is_open = after.snag == SNAG_SHORT;
    cursor_take(&inside, '{');
    const char first = cursor_peek(&inside);
    if (first != '"')
        return none_so_far(&inside, is_all);
    const Survey survey = survey_object(reading, start);
    /* Perhaps a torn line of JSON Lines, whether or not a later one happens to close it. */
    if (survey.snag == SNAG_MALFORMED && inside.line == start.line)
        return (Outline){SHAPE_NONE};
    const bool spans_lines = (is_whole ? after.line : inside.line) > start.line;
    const Outline record = {spans_lines ? SHAPE_SEQUENCE : SHAPE_NONE};
    const char next = cursor_peek(&after);
    if (next == '{' || (next && !spans_lines))
        return record;

    if (is_open && !is_all)
        return (Outline){SHAPE_UNSURE};
    const Outline outline = judge_object(&survey, reading, is_glance && is_open);
    const bool are_lists = reading->has_lists && survey.arrays && !survey.wrapped.fit;
    if (outline.shape == SHAPE_SEQUENCE || (outline.shape == SHAPE_COLUMNS && are_lists))
        return is_glance && is_open ? (Outline){SHAPE_UNSURE} : record;
    return is_whole && !next && !is_all ? (Outline){SHAPE_UNSURE} : outline;
}

/* Passes an array, which it checks closely enough to tell from "[INFO]" or "[1 2]". Returns the
 * number of its items so far. */
static size_t pass_row(Cursor *cursor) {
    size_t count = 0;
    cursor_expect(cursor, '[');
    for (; cursor_next(cursor, ']', !count); count++) {
        Text value = cursor_value(cursor);
        if (value.size && !text_take(&value, "\"[{") && isnan(number_parse(value)) &&
            !text_among(value, "true false null NaN"))
            cursor->snag = SNAG_MALFORMED;
    }
    return count;
}

/* An array of plain values is the first of many pairs, or else all the labels of one side. */
static Outline outline_row(const Reading *reading, Cursor cursor, bool is_all) {
    const Outline labels = {SHAPE_ARRAY}, pairs = {SHAPE_SEQUENCE, .has_pairs = true};
    const size_t count = pass_row(&cursor);
    if (cursor.snag == SNAG_SHORT && is_all && count != 1)
        return reading->lone_key ? labels : pairs;
    if (cursor.snag || count == 1)
        return none_so_far(&cursor, is_all);
    const uint64_t line = cursor.line;
    if (cursor_peek(&cursor))
        return cursor.line == line ? (Outline){SHAPE_NONE} : count ? pairs : labels;
    const bool is_labels = reading->lone_key || !count;
    if (!is_all && (cursor.line == line || is_labels))
        return (Outline){SHAPE_UNSURE};
    return is_labels ? labels : pairs;
}

static Outline outline_array(const Reading *reading, Cursor start, bool is_all) {
    Cursor cursor = start;
    cursor_take(&cursor, '[');
    const bool has_pairs = cursor_peek(&cursor) == '[';
    if (has_pairs)
        pass_row(&cursor);
    else if (!cursor_take(&cursor, '{'))
        return outline_row(reading, start, is_all);
    const char next = cursor_peek(&cursor);
    const bool goes_on = next && strchr(has_pairs ? ",]" : "\"}", next);
    if (goes_on || cursor.snag == SNAG_DEEP || (cursor.snag == SNAG_SHORT && is_all))
        return (Outline){SHAPE_ARRAY, has_pairs};
    return none_so_far(&cursor, is_all);
}

/* Looks no further than `reach`, so that the outcome does not depend on the size of a read. */
static Outline outline_within(const Reading *reading, Text opening, bool is_all, size_t reach) {
    Cursor start = cursor_on((Text){opening.bytes, MIN(opening.size, reach)}, 0);
    const bool is_clipped = opening.size > reach;
    const char first = cursor_peek(&start);
    return first == '[' ? outline_array(reading, start, is_all || is_clipped)
           : first == '{'
               ? outline_object(reading, start, is_all || is_clipped, is_clipped && reach == GLANCE)
               : (Outline){SHAPE_NONE};
}

Outline outline_of(const Reading *reading, Text opening, bool is_all) {
    if (reading->separator)
        return (Outline){SHAPE_NONE};
    const Outline outline = outline_within(reading, opening, is_all, GLANCE);
    return outline.shape == SHAPE_UNSURE && opening.size > GLANCE
               ? outline_within(reading, opening, is_all, LONGEST_RECORD)
               : outline;
}
