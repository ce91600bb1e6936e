#include "detect/runs.h"

#include "base/glyph.h"
#include "detect/profile.h"
#include "detect/rewriting.h"
#include "detect/tags.h"
#include "scan/list.h"

enum { FEWEST_UNNAMED_ROWS = 3 };

bool runs_match(Text field, const SampleLine *names) {
    for (size_t i = 0; field.size && i < names->count; i++)
        if (text_capture(field, names->fields[i]).size)
            return column_named(names, field) == NO_COLUMN;
    return false;
}

static void add_column(const Chooser *chooser, Role role, ptrdiff_t column, Text class) {
    Schema *const schema = chooser->schema;
    Buffer scratch = {};
    class = arena_copy(&schema->arena, rewriting_rename(schema->rewriting, class, &scratch));
    buffer_free(&scratch);
    APPEND(schema->runs[role]) = (ClassColumn){class, choose_column(chooser, column)};
    schema->layout.fields.items[role] = schema->runs[role].items[0].field;
}

/* Of "*" and "pred_*", the one that says more has the column. */
static bool has_closer_pattern(const SchemaOptions *options, Role role, Text name) {
    for (Role other = ROLE_TRUTH; other < ROLE_PROBS; other++)
        if (options->fields[other].size > options->fields[role].size &&
            text_capture(options->fields[other], name).size)
            return true;
    return false;
}

static bool choose_matching(const Chooser *chooser) {
    static const Role ROLES[] = {ROLE_TRUTH, ROLE_PRED, ROLE_SCORE, ROLE_VERSUS};
    const SampleLine *const names = &chooser->header->names;
    for (const Role *role = ROLES; role < ROLES + COUNT_OF(ROLES); role++) {
        const Text pattern = chooser->options->fields[*role];
        const size_t count = runs_match(pattern, names) ? names->count : 0;
        for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
            const Text name = sample_field(names, i), class = text_capture(pattern, name);
            if (class.size && !has_closer_pattern(chooser->options, *role, name) &&
                !(pattern.size == 1 && (name_is_id(name) || is_taken(chooser, i))))
                add_column(chooser, *role, i, class);
        }
        if (count && !chooser->schema->runs[*role].count) {
            buffer_printf(chooser->why, "\"%s\" matches no column of its own; use another pattern",
                          glyph_shown(pattern).string);
            return false;
        }
    }
    return true;
}

static bool is_id_column(const Header *header, ptrdiff_t column) {
    const Text name = sample_field(&header->names, column);
    return header->found && (!name.size || name_is_id(name));
}

/* A stray value among them is a bad line, and no reason to leave the class out. */
static bool holds_indicators(const Sample *sample, const Header *header, ptrdiff_t column) {
    size_t marks[INDICATOR_OTHER + 1] = {};
    for (size_t row = 0; row < sample->line_count; row++)
        if (profile_covers(sample, header, row))
            marks[list_indicator(sample_field(&sample->lines[row], column))]++;
    return marks[INDICATOR_OFF] + marks[INDICATOR_ON] > 2 * marks[INDICATOR_OTHER] &&
           !is_id_column(header, column);
}

static bool names_truth(const Header *header, bool has_keys) {
    for (size_t i = 0; i < header->names.count; i++) {
        const Text name = header->names.fields[i];
        const Meaning meaning = name_meaning(has_keys ? last_key(name) : name);
        if (meaning == MEANS_TRUTH || meaning == MEANS_LABEL)
            return true;
    }
    return false;
}

static bool is_given(const Header *header, const SchemaOptions *options, ptrdiff_t column) {
    for (Role role = ROLE_WEIGHT; role < ROLE_PROBS; role++)
        if (options->fields[role].size &&
            column_named(&header->names, options->fields[role]) == column)
            return true;
    return false;
}

bool runs_fill_part(const Sample *sample, const Header *header, const SchemaOptions *options) {
    if (options->part == PART_REST)
        return options->truth && options->truth->runs[ROLE_TRUTH].count &&
               !options->fields[ROLE_PRED].size && !options->fields[ROLE_PROBS].size;
    if (options->part != PART_TRUTH || options->fields[ROLE_TRUTH].size ||
        tags_are_wanted(options) || names_truth(header, sample->syntax->has_keys))
        return false;
    size_t count = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)sample->width; i++)
        count += holds_indicators(sample, header, i) && !is_given(header, options, i) &&
                 !is_list_member(sample, header, i);
    return count >= 2 &&
           (header->found || (count + 1 >= sample->width && !options->set_separator.size &&
                              (count > 2 || sample->line_count >= FEWEST_UNNAMED_ROWS)));
}

/* Without names, a column's class is its place. */
static void choose_indicators(const Chooser *chooser) {
    const Texts *const given = &chooser->options->classes;
    ClassColumns *const run = &chooser->schema->runs[ROLE_TRUTH];
    for (ptrdiff_t i = 0; i < (ptrdiff_t)chooser->sample->width; i++)
        if (holds_indicators(chooser->sample, chooser->header, i) && !is_taken(chooser, i) &&
            !is_list_member(chooser->sample, chooser->header, i))
            add_column(chooser, ROLE_TRUTH, i,
                       chooser->header->found
                           ? sample_field(&chooser->header->names, i)
                           : arena_printf(&chooser->schema->arena, "%zu", run->count));
    for (size_t i = 0; !chooser->header->found && given->count == run->count && i < run->count; i++)
        run->items[i].class = given->items[i];
}

static void add_partner(const Chooser *chooser, ptrdiff_t column, const ClassColumn *truth) {
    add_column(chooser, ROLE_PRED, column, truth->class);
    ClassColumns *const run = &chooser->schema->runs[ROLE_PRED];
    run->items[run->count - 1].class = truth->class; /* which is renamed already */
}

static bool choose_by_place(const Chooser *chooser, const Schema *truth) {
    const ClassColumns *const truths = &truth->runs[ROLE_TRUTH];
    const size_t width = chooser->sample->width;
    for (size_t i = 0;
         i < truths->count && (width == truths->count || width == truth->sample.width); i++)
        add_partner(chooser, width == truths->count ? (ptrdiff_t)i : truths->items[i].field.index,
                    &truths->items[i]);
    return chooser->schema->runs[ROLE_PRED].count;
}

static bool choose_shared(const Chooser *chooser) {
    const Schema *const truth = chooser->options->truth;
    if (!truth) {
        choose_indicators(chooser);
        return true;
    }
    const ClassColumns *const truths = &truth->runs[ROLE_TRUTH];
    chooser->schema->shares_columns = true;
    if (!(truth->header.found && chooser->header->found) && choose_by_place(chooser, truth))
        return true;
    for (const ClassColumn *each = truths->items; each < truths->items + truths->count; each++) {
        const ptrdiff_t column = column_named(&chooser->header->names, each->field.name);
        if (column == SEVERAL_COLUMNS) {
            buffer_printf(chooser->why, "several fields are called \"%s\"; rename one",
                          glyph_shown(each->field.name).string);
            return false;
        }
        if (column != NO_COLUMN && each->field.name.size)
            add_partner(chooser, column, each);
        else if (!chooser->schema->advice.size)
            chooser->schema->advice = arena_printf(
                &chooser->schema->arena,
                "--truth has a column \"%s\" of 0 and 1, but the predictions have none, so it is "
                "no class",
                glyph_shown(each->field.name).string);
    }
    if (chooser->schema->runs[ROLE_PRED].count < 2)
        buffer_printf(chooser->why,
                      "--truth has %zu columns of 0 and 1, but no two of them are here; choose the "
                      "fields with -f TRUE,PRED, or match columns as with -f 'true_*,pred_*'",
                      truths->count);
    return !chooser->why->size;
}

bool runs_choose(const Chooser *chooser) {
    return choose_matching(chooser) &&
           (!runs_fill_part(chooser->sample, chooser->header, chooser->options) ||
            choose_shared(chooser));
}

static bool refuse_class(Text class, const char *fault, Buffer *why) {
    buffer_printf(why, "the class \"%s\" has %s; each needs one column on every side",
                  glyph_shown(class).string, fault);
    return false;
}

static bool place(Schema *schema, const ClassColumns *run, const Dictionary *keys, Field *fields,
                  Buffer *why) {
    Buffer scratch = {};
    for (size_t i = 0; i < run->count && !why->size; i++) {
        const Text class = run->items[i].class;
        const Id at = dictionary_find(keys, label_fold(class, schema->folding, &scratch));
        if (at == NO_ID || fields[at].used)
            refuse_class(class, at == NO_ID ? "a column on one side only" : "two columns", why);
        else
            fields[at] = run->items[i].field;
    }
    buffer_free(&scratch);
    return !why->size;
}

bool runs_place(Schema *schema, Role role, const Texts *classes, Buffer *why) {
    ColumnMap *const fields = &schema->layout.fields;
    const size_t first = fields->count;
    Dictionary keys = {};
    Buffer scratch = {};
    for (size_t i = 0; i < classes->count; i++) {
        APPEND(*fields) = (Field){};
        if (dictionary_intern(&keys, label_fold(classes->items[i], schema->folding, &scratch)) <
                i &&
            !why->size)
            refuse_class(classes->items[i], "two columns", why);
    }
    place(schema, &schema->runs[role], &keys, fields->items + first, why);
    for (size_t i = 0; i < classes->count && !why->size; i++)
        if (!fields->items[first + i].used)
            refuse_class(classes->items[i], "a column on one side only", why);
    dictionary_free(&keys);
    buffer_free(&scratch);
    schema->label_fields[role].first_column = first;
    fields->items[role] = fields->items[first];
    schema->layout.least_width =
        MAX(schema->layout.least_width, layout_least_width(&schema->layout));
    return !why->size;
}
