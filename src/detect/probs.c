#include "detect/probs.h"

#include "base/dictionary.h"
#include "detect/rewriting.h"

/* A way to name the columns: by what follows `prefix` bytes of their names, or one of these. */
constexpr size_t BY_LAST_WORD = SIZE_MAX - 2;
constexpr size_t BY_CLASSES = SIZE_MAX - 1;
constexpr size_t BY_POSITION = SIZE_MAX;

typedef struct {
    Field *columns;
    size_t count;
    const SchemaOptions *options;
    Arena *arena;
    size_t suffix; /* bytes that do not count at the end of every name */
} Namer;

static Text label_of(const Namer *namer, size_t way, size_t column) {
    if (way == BY_POSITION)
        return arena_printf(namer->arena, "%zu", column);
    if (way == BY_CLASSES)
        return namer->options->classes.items[column];
    const Text whole = namer->columns[column].name,
               name = {whole.bytes, whole.size - namer->suffix};
    size_t start = way == BY_LAST_WORD ? name.size : MIN(way, name.size);
    while (way == BY_LAST_WORD && start && !strchr("_ .:", name.bytes[start - 1]))
        start--;
    return text_after(name, start);
}

/* A column predicts a label, so --map renames it. --classes already has the new names. */
static Text class_of(const Namer *namer, size_t way, size_t column, Buffer *scratch) {
    const Text label = label_of(namer, way, column);
    return way == BY_CLASSES ? label : rewriting_rename(namer->options->rewriting, label, scratch);
}

/* One more than the number of `truths` that fit a column, or 0 if columns would share a class. */
static size_t merit(const Namer *namer, size_t way, const Texts *truths) {
    const Folding folding = namer->options->folding;
    Dictionary labels = {}, classes = {};
    Buffer scratch = {};
    for (size_t i = 0; i < namer->count; i++) {
        const Text label = label_of(namer, way, i);
        if (label.size)
            dictionary_intern(&labels, label_fold(label, folding, &scratch));
        const Text class = class_of(namer, way, i, &scratch);
        dictionary_intern(&classes, label_fold(class, folding, &scratch));
    }
    size_t fits = labels.texts.count == namer->count;
    for (size_t i = 0; fits && i < truths->count; i++)
        fits += dictionary_find(&classes, label_fold(truths->items[i], folding, &scratch)) != NO_ID;
    dictionary_free(&labels);
    dictionary_free(&classes);
    buffer_free(&scratch);
    return fits;
}

static size_t shared_prefix(const Namer *namer) {
    Text prefix = namer->columns[0].name;
    for (size_t i = 1; i < namer->count; i++) {
        const Text name = namer->columns[i].name;
        size_t size = 0;
        while (size < MIN(prefix.size, name.size) && prefix.bytes[size] == name.bytes[size])
            size++;
        prefix.size = size;
    }
    return prefix.size;
}

/* An ending such as "_prob" or ")". It starts at a sign, so it is never part of a class. */
static size_t shared_suffix(const Namer *namer) {
    const Text first = namer->columns[0].name;
    size_t shared = first.size;
    for (size_t i = 1; i < namer->count; i++) {
        const Text name = namer->columns[i].name;
        size_t size = 0;
        while (size < MIN(shared, name.size) &&
               *(text_end(first) - size - 1) == *(text_end(name) - size - 1))
            size++;
        shared = size;
    }
    while (shared && !strchr("_ .:)]", first.bytes[first.size - shared]))
        shared--;
    return shared;
}

static bool set_classes(Schema *schema, const Namer *namer, size_t way, Buffer *why) {
    Buffer scratch = {};
    for (size_t i = 0; i < namer->count; i++)
        schema_add_class(schema, class_of(namer, way, i, &scratch));
    buffer_free(&scratch);
    if (schema->class_keys.texts.count < namer->count)
        buffer_add_string(
            why, way == BY_CLASSES
                     ? "--classes names a class twice; give one for each column of --probs"
                     : "--map gives two columns of --probs one class; add them up beforehand");
    return !why->size;
}

bool probs_name_places(Schema *schema, const SchemaOptions *options, Buffer *why) {
    if (options->classes.count && options->classes.count != schema->places) {
        buffer_printf(why, "--classes has %zu classes for lists of %zu; give one for each place",
                      options->classes.count, schema->places);
        return false;
    }
    const Namer namer = {nullptr, schema->places, options, .arena = &schema->arena};
    return set_classes(schema, &namer, options->classes.count ? BY_CLASSES : BY_POSITION, why);
}

bool probs_name_classes(Schema *schema, const SchemaOptions *options, const Texts *truths,
                        Buffer *why) {
    Namer namer = {schema->layout.fields.items + ROLE_PROBS,
                   schema->layout.fields.count - ROLE_PROBS, options, .arena = &schema->arena};
    const size_t in_order = options->classes.count == namer.count ? BY_CLASSES : BY_POSITION;
    const size_t prefix = shared_prefix(&namer), suffix = shared_suffix(&namer);

    if (!truths->count)
        truths = &options->classes;

    /* Names count if a truth fits them, and as many truths as fit the plain order. */
    const size_t plain = merit(&namer, in_order, truths);
    size_t best = in_order, most = MAX(plain, 2) - 1;
    for (Namer trial = namer; trial.suffix <= suffix; trial.suffix += MAX(suffix, 1))
        for (size_t tried = 0; tried <= prefix + 1; tried++) {
            const size_t way = tried <= prefix ? tried : BY_LAST_WORD;
            const size_t fits = merit(&trial, way, truths);
            if (fits > most) {
                best = way;
                namer = trial;
                most = fits;
            }
        }
    if (!truths->count) { /* no evidence, so names that differ are believed */
        namer.suffix = suffix;
        const size_t way = label_is_number(label_of(&namer, prefix, 0)) ? prefix : BY_LAST_WORD;
        best = merit(&namer, way, truths) ? way : best;
    }
    /* Numbers that are not those of --classes only count the columns. */
    if (in_order == BY_CLASSES && label_is_number(label_of(&namer, best, 0)) &&
        merit(&namer, best, &options->classes) <= namer.count)
        best = BY_CLASSES;
    if (schema->header.lists_classes && merit(&namer, 0, truths))
        best = 0;
    schema->probs_by_position = best == BY_POSITION;
    if (best == BY_POSITION && options->classes.count) {
        buffer_printf(why,
                      "--classes has %zu classes for the %zu columns of --probs; give one for each",
                      options->classes.count, namer.count);
        return false;
    }
    return set_classes(schema, &namer, best, why);
}
