/* What the two halves of choosing fields share: fields.c goes by options and known names, and
 * chooser.c by weaker signs, which the values must bear out. */
#ifndef CMX_DETECT_CHOOSER_H
#define CMX_DETECT_CHOOSER_H

#include "detect/fields.h"

typedef struct {
    Schema *schema;
    const Sample *sample;
    const Header *header;
    const SchemaOptions *options;
    Buffer *why;
} Chooser;

static inline bool has_keys(const Chooser *chooser) {
    return chooser->sample->syntax->has_keys;
}

static inline Text last_key(Text path) {
    Text key = path;
    while (path.bytes)
        key = text_cut(&path, '.');
    return key;
}

static inline Field choose_column(const Chooser *chooser, ptrdiff_t index) {
    const Text name = sample_field(&chooser->header->names, index);
    return (Field){.used = true, .index = index, .name = arena_copy(&chooser->schema->arena, name)};
}

static inline bool is_taken(const Chooser *chooser, ptrdiff_t column) {
    return fields_include(chooser->schema, chooser->sample, column);
}

/* A member that is a list counts by its first item, as in [[-1.2, false], [-0.3, true]]. */
static inline bool stands_for_member(const Chooser *chooser, Text parent, Text path) {
    const SampleLine *const names = &chooser->header->names;
    const Text key = last_key(path), owner = {path.bytes, path.size - key.size - 1};
    if (owner.size > parent.size && column_named(names, owner) != NO_COLUMN)
        return text_is(key, "0") && owner.size - last_key(owner).size - 1 == parent.size;
    Buffer item = {};
    buffer_add(&item, path);
    buffer_add_string(&item, ".0");
    const bool is_list = column_named(names, buffer_text(&item)) != NO_COLUMN;
    buffer_free(&item);
    return !is_list;
}

/* Whether a JSON path lies within an array that the sample shows. */
bool is_list_member(const Sample *sample, const Header *header, ptrdiff_t column);

/* Adds the members of a JSON array or object as the scores. False if it has none. */
bool choose_members(const Chooser *chooser, Text parent);

/* A field as the user gave it. False if there is none such; then `why` says so. */
bool choose_given(const Chooser *chooser, Text given, Field *field);

/* Sets the schema's keys, and adds their columns to the extras. */
bool choose_keys(const Chooser *chooser);

/* Fills the `columns` of the truth and the prediction that no name gave outright. A pair such as
 * "true_mood" and "pred_mood" also outranks a mere "label" or "score". All go by Role. */
void chooser_try_longer_names(const Chooser *chooser, const bool *needed, ptrdiff_t *columns);

/* For --spans: gives the `count` roles the last free columns. */
bool chooser_take_last(const Chooser *chooser, const Role *roles, size_t count);

/* Like "token gold pred": takes the last two free columns if they alone share their labels. */
bool chooser_take_last_two(const Chooser *chooser);

#endif
