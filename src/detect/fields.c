#include "detect/fields.h"

#include "base/glyph.h"
#include "detect/chooser.h"
#include "detect/runs.h"
#include "detect/suggest.h"
#include "detect/survey.h"
#include "detect/tags.h"

enum { MOST_SHOWN_COLUMNS = 12 };

Meaning fields_meaning(const Schema *schema, Text name) {
    return name_meaning(schema->layout.syntax->has_keys ? last_key(name) : name);
}

/* Ends a message with the columns that there are and a command to try, and returns false. */
static bool show_columns(const Chooser *chooser, const char *remedy) {
    const Sample *const sample = chooser->sample;
    const SampleLine *line = &sample->lines[0];
    while (line + 1 < sample->lines + sample->line_count && !line_fits(line, sample->width))
        line++;
    if (chooser->header->found)
        line = &chooser->header->names;
    buffer_add_string(chooser->why, has_keys(chooser) ? " (the keys are" : " (the columns are");
    /* A log may open with other events, whose keys would crowd the rest out. */
    const bool latest_only = has_keys(chooser) && line->count > MOST_SHOWN_COLUMNS;
    size_t count = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)line->count && count < MOST_SHOWN_COLUMNS; i++) {
        if (latest_only && !sample_field(&sample->lines[sample->line_count - 1], i).size)
            continue;
        buffer_add_string(chooser->why, count++ ? ", " : " ");
        if (!has_keys(chooser))
            buffer_printf(chooser->why, "%td ", i + 1);
        buffer_printf(chooser->why, "\"%s\"", glyph_shown(sample_field(line, i)).string);
    }
    buffer_printf(chooser->why, "%s); %s", count < line->count ? ", ..." : "", remedy);
    suggest_fields(chooser->why, sample, chooser->header, chooser->options);
    return false;
}

bool choose_given(const Chooser *chooser, Text given, Field *field) {
    const ptrdiff_t width = (ptrdiff_t)chooser->sample->width;
    ptrdiff_t index;
    const bool is_number = field_number(given, &index), numbered = is_number && !has_keys(chooser);
    if (!numbered)
        index = column_named(&chooser->header->names, given);
    if (has_keys(chooser) && index == NO_COLUMN && !is_number) {
        /* A log may open with other events. */
        *field = (Field){.used = true, .index = width, .name = given};
        return true;
    }
    if (!numbered && index == SEVERAL_COLUMNS) {
        buffer_printf(chooser->why, "several fields are called \"%s\"", glyph_shown(given).string);
        return show_columns(chooser, has_keys(chooser) ? "spell it as one of those"
                                                       : "choose one by its number");
    }
    if (index >= width || index < (numbered ? -width : 0)) {
        buffer_printf(chooser->why, "there is no field \"%s\"", glyph_shown(given).string);
        return show_columns(chooser, has_keys(chooser)
                                         ? "JSON fields go by name"
                                         : "choose among those, or set the separator with -d");
    }
    *field = choose_column(chooser, index);
    return true;
}

static bool is_at(const Field *field, const Sample *sample, ptrdiff_t column) {
    return field->used &&
           (field->index == column || field->index + (ptrdiff_t)sample->width == column);
}

static bool is_chosen(const Schema *schema, const Sample *sample, ptrdiff_t column,
                      bool counts_steps) {
    for (size_t role = 0; role < schema->layout.fields.count; role++)
        if (is_at(schema_field(schema, role), sample, column))
            return true;
    for (const ClassColumns *run = schema->runs; run < schema->runs + ROLE_PROBS; run++)
        for (size_t i = 0; i < run->count; i++)
            if (run->items[i].field.index == column)
                return true;
    for (size_t i = 0; i < schema->keys.count; i++) {
        const Key *const key = &schema->keys.items[i];
        if (key->origin == ORIGIN_COLUMN && (counts_steps || !key_has_step(key)) &&
            is_at(&schema->layout.extras.items[key->extra], sample, column))
            return true;
    }
    return false;
}

bool fields_include(const Schema *schema, const Sample *sample, ptrdiff_t column) {
    return is_chosen(schema, sample, column, true);
}

static bool holds_list(const Sample *sample, ptrdiff_t column) {
    for (size_t row = 0; row < sample->line_count; row++)
        if (survey_is_list(sample_field(&sample->lines[row], column)))
            return true;
    return false;
}

static bool choose_probs(const Chooser *chooser) {
    ColumnMap *const fields = &chooser->schema->layout.fields;
    for (Text rest = chooser->options->fields[ROLE_PROBS]; rest.bytes;) {
        const Text item = text_cut(&rest, ',');
        Text upper = item;
        const Text lower = text_cut(&upper, '-');
        ptrdiff_t first, last = (ptrdiff_t)chooser->sample->width - 1;
        Field field;
        if (upper.bytes && field_number(lower, &first) &&
            (!upper.size || field_number(upper, &last))) {
            if (!choose_given(chooser, lower, &field) ||
                (upper.size && !choose_given(chooser, upper, &field)))
                return false;
            for (ptrdiff_t i = first; i <= last; i++)
                if (upper.size || !is_taken(chooser, i))
                    APPEND(*fields) = choose_column(chooser, i);
        } else if (!choose_members(chooser, item)) {
            if (!choose_given(chooser, item, &field))
                return false;
            APPEND(*fields) = field;
        }
    }
    if (fields->count > ROLE_PROBS + 1 ||
        (fields->count > ROLE_PROBS &&
         holds_list(chooser->sample, fields->items[ROLE_PROBS].index)))
        return true;
    buffer_add_string(chooser->why, "--probs needs a column for each of two or more classes");
    return show_columns(chooser, "for one score use -f TRUE,SCORE");
}

/* The free column with this meaning, or NO_COLUMN or SEVERAL_COLUMNS. Top-level JSON keys hide
 * deeper ones. A column that -g cuts into bands is still free. */
static ptrdiff_t column_meaning(const Chooser *chooser, Meaning meaning, bool deep) {
    ptrdiff_t found = NO_COLUMN;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)chooser->header->names.count; i++) {
        const Text name = sample_field(&chooser->header->names, i);
        const bool is_deep = has_keys(chooser) && last_key(name).size < name.size;
        if (is_deep == deep && fields_meaning(chooser->schema, name) == meaning &&
            !is_chosen(chooser->schema, chooser->sample, i, false))
            found = found == NO_COLUMN ? i : SEVERAL_COLUMNS;
    }
    return found;
}

/* Tries the meanings in turn, up to MEANS_NOTHING. */
static ptrdiff_t first_meaning(const Chooser *chooser, const Meaning *meanings) {
    for (int deep = 0; deep <= has_keys(chooser); deep++)
        for (const Meaning *meaning = meanings; *meaning; meaning++) {
            const ptrdiff_t column = column_meaning(chooser, *meaning, deep);
            if (column != NO_COLUMN)
                return column;
        }
    return NO_COLUMN;
}

static ptrdiff_t known_column(const Chooser *chooser, Role role) {
    static const Meaning TRUTH[] = {MEANS_TRUTH, MEANS_LABEL, MEANS_NOTHING};
    Meaning pred[] = {MEANS_PREDICTION, MEANS_SCORE, MEANS_NOTHING, MEANS_NOTHING, MEANS_NOTHING};
    if (chooser->schema->prefers_scores) {
        pred[0] = MEANS_SCORE;
        pred[1] = MEANS_PREDICTION;
    }
    /* A submission often copies the gold file's header. */
    if (chooser->options->part == PART_REST) {
        pred[2] = MEANS_LABEL;
        pred[3] = MEANS_TRUTH;
    }
    return first_meaning(chooser, role == ROLE_TRUTH ? TRUTH : pred);
}

/* A key that stands beside the chosen one is another thing, not another name for it. */
static bool share_a_line(const Sample *sample, ptrdiff_t a, ptrdiff_t b) {
    for (size_t row = 1; row < sample->line_count; row++)
        if (sample_field(&sample->lines[row], a).size && sample_field(&sample->lines[row], b).size)
            return true;
    return false;
}

static Rival rival_of(const void *context, Text path) {
    const Schema *const schema = context;
    const Meaning meaning = fields_meaning(schema, path);
    const bool is_truth = meaning == MEANS_TRUTH || meaning == MEANS_LABEL;
    const Role role = is_truth ? ROLE_TRUTH : ROLE_PRED;
    const Field *const field = schema_field(schema, role);
    if (!field->has_rivals || !(is_truth || meaning == MEANS_PREDICTION || meaning == MEANS_SCORE))
        return (Rival){RIVAL_NONE};
    const ptrdiff_t column = column_named(&schema->header.names, path);
    if (column >= 0 && share_a_line(&schema->sample, column, field->index))
        return (Rival){RIVAL_NONE};
    const Meaning best = is_truth                 ? MEANS_TRUTH
                         : schema->prefers_scores ? MEANS_SCORE
                                                  : MEANS_PREDICTION;
    const bool would_have_won =
        column == NO_COLUMN && meaning == best && fields_meaning(schema, field->name) != best;
    return (Rival){would_have_won ? RIVAL_ALWAYS : RIVAL_IF_ABSENT, role};
}

/* As pandas and R write their row names. */
static bool is_index(const Chooser *chooser, ptrdiff_t column) {
    return chooser->header->found && column == 0 && !sample_field(&chooser->header->names, 0).size;
}

/* Counts the columns that have no role yet and are not just padding or an index, and gives the
 * first. */
static size_t free_columns(const Chooser *chooser, ptrdiff_t *first) {
    const Sample *const sample = chooser->sample;
    size_t count = 0;
    for (ptrdiff_t i = (ptrdiff_t)sample->width - 1; i >= 0; i--) {
        bool filled = sample->width <= 2;
        for (size_t row = chooser->header->line; row < sample->line_count && !filled; row++)
            filled = line_fits(&sample->lines[row], sample->width) &&
                     sample_field(&sample->lines[row], i).size;
        if (filled && !is_taken(chooser, i) && !is_list_member(sample, chooser->header, i) &&
            !(sample->width > 2 && is_index(chooser, i))) {
            *first = i;
            count++;
        }
    }
    return count;
}

/* Whether a column that is merely left over can be the truth or the prediction. */
static bool suits(const Chooser *chooser, Field field, Role role) {
    const Meaning meaning = fields_meaning(chooser->schema, field.name),
                  hint = name_hint(field.name);
    return meaning != MEANS_CONFIDENCE && meaning != MEANS_ID && !is_index(chooser, field.index) &&
           hint != (role == ROLE_TRUTH ? MEANS_PREDICTION : MEANS_TRUTH) &&
           !(chooser->schema->order == ORDER_KNOWN_NAMES &&
             text_among(field.name, "correct is_correct"));
}

static bool choose_unnamed(const Chooser *chooser, const bool *needed) {
    Field *const fields = chooser->schema->layout.fields.items;
    Role roles[2];
    size_t wanted = 0;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        if (needed[role] && !fields[role].used)
            roles[wanted++] = role;
    if (!wanted)
        return true;
    if (chooser->schema->has_halves && has_keys(chooser)) { /* the key may be yet to come */
        buffer_printf(
            chooser->why,
            "the opening lines show no %s; name the keys of both halves, as in -f label,pred",
            *roles == ROLE_TRUTH ? "truth" : "prediction");
        return false;
    }
    ptrdiff_t column = 0;
    const size_t available = free_columns(chooser, &column);
    if (available < wanted) {
        buffer_add_string(chooser->why, "a record needs a truth and a prediction");
        return show_columns(chooser,
                            "set the separator with -d, or give the truth with --truth FILE");
    }
    if (tags_are_wanted(chooser->options) && !has_keys(chooser) &&
        chooser_take_last(chooser, roles, wanted))
        return true;
    if (wanted == 2 && available > 2 && !chooser->header->found && chooser_take_last_two(chooser))
        return true;
    bool settled = available == wanted && !(has_keys(chooser) && wanted == 2);
    for (size_t i = 0; settled && i < wanted; i++) {
        free_columns(chooser, &column);
        fields[roles[i]] = choose_column(chooser, column);
    }
    const Field first = fields[ROLE_TRUTH], second = fields[ROLE_PRED];
    if (wanted == 2 && !(suits(chooser, first, ROLE_TRUTH) && suits(chooser, second, ROLE_PRED))) {
        fields[ROLE_TRUTH] = second;
        fields[ROLE_PRED] = first;
        chooser->schema->order = ORDER_KNOWN_NAMES;
    }
    for (size_t i = 0; i < wanted; i++)
        settled = settled && suits(chooser, fields[roles[i]], roles[i]);
    if (settled)
        return true;
    buffer_add_string(chooser->why, "cannot tell which fields are the truth and the prediction");
    return show_columns(chooser,
                        available > 3 && !has_keys(chooser)
                            ? "choose them with -f TRUE,PRED, or a score per class with --probs"
                            : "choose them with -f TRUE,PRED");
}

/* It leaves one column fewer to choose from. Whether it pairs the files is decided later. */
static void set_id_aside(const Chooser *chooser) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)chooser->header->names.count; i++)
        if (name_is_id(sample_field(&chooser->header->names, i)) && !is_taken(chooser, i)) {
            chooser->schema->layout.fields.items[ROLE_ID] = choose_column(chooser, i);
            return;
        }
}

/* A JSON object with named members, one of which may be what is wanted. */
static bool is_always_object(const Chooser *chooser, ptrdiff_t column) {
    const Text name = sample_field(&chooser->header->names, column),
               next = sample_field(&chooser->header->names, column + 1);
    bool is_object = has_keys(chooser) && next.size > name.size + 1 &&
                     text_equal((Text){next.bytes, name.size}, name) &&
                     next.bytes[name.size] == '.' && !is_digit(next.bytes[name.size + 1]);
    for (size_t row = 1; is_object && row < chooser->sample->line_count; row++)
        is_object = !sample_field(&chooser->sample->lines[row], column).size;
    return is_object;
}

static bool choose_named(const Chooser *chooser, const bool *needed) {
    Schema *const schema = chooser->schema;
    Field *const fields = schema->layout.fields.items;
    ptrdiff_t columns[2];
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        columns[role] =
            needed[role] && !fields[role].used ? known_column(chooser, role) : NO_COLUMN;
    if (chooser->header->found)
        chooser_try_longer_names(chooser, needed, columns);
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++) {
        if (!needed[role] || fields[role].used)
            continue;
        const ptrdiff_t column = columns[role];
        if (column == SEVERAL_COLUMNS) {
            buffer_printf(chooser->why, "several fields could be the %s",
                          role == ROLE_TRUTH ? "truth" : "prediction");
            return show_columns(chooser, "choose with -f TRUE,PRED");
        }
        if (column != NO_COLUMN && is_always_object(chooser, column)) {
            buffer_printf(chooser->why, "\"%s\" is an object",
                          glyph_shown(sample_field(&chooser->header->names, column)).string);
            return show_columns(chooser, "choose a member with -f TRUE,PRED");
        }
        if (column != NO_COLUMN) {
            fields[role] = choose_column(chooser, column);
            fields[role].has_rivals = has_keys(chooser);
            schema->layout.rivals = (Rivals){rival_of, schema};
            schema->order = ORDER_KNOWN_NAMES;
        } else if (schema->order == ORDER_GIVEN) {
            schema->order = ORDER_ASSUMED;
        }
    }
    return true;
}

bool fields_choose(Schema *schema, const Sample *sample, const Header *header,
                   const SchemaOptions *options, Buffer *why) {
    const Chooser chooser = {schema, sample, header, options, why};
    schema->prefers_scores = options->task == TASK_SCORES || options->has_logits;
    for (Role role = ROLE_TRUTH; role < ROLE_PROBS; role++)
        APPEND(schema->layout.fields) = (Field){};
    if (header->found && header->names.count < sample->width) {
        buffer_printf(why, "the header has %zu names, but the records have %zu fields",
                      header->names.count, sample->width);
        return show_columns(&chooser, "drop it with --skip, and choose by number with -f");
    }
    if (!choose_keys(&chooser))
        return false;
    for (Role role = ROLE_TRUTH; role < ROLE_PROBS; role++)
        if (options->fields[role].size && !runs_match(options->fields[role], &header->names) &&
            !choose_given(&chooser, options->fields[role], &schema->layout.fields.items[role]))
            return false;
    if (!runs_choose(&chooser))
        return false;
    const bool has_probs = options->fields[ROLE_PROBS].size;
    if (has_probs && !choose_probs(&chooser))
        return false;

    const bool needed[] = {[ROLE_TRUTH] = options->part != PART_REST && !options->lacks_truth,
                           [ROLE_PRED] = options->part != PART_TRUTH && !has_probs};
    if (!choose_named(&chooser, needed))
        return false;
    if (options->part != PART_WHOLE && !schema->layout.fields.items[ROLE_ID].used)
        set_id_aside(&chooser);
    return choose_unnamed(&chooser, needed);
}
