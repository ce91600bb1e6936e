#include "detect/chooser.h"

#include "base/glyph.h"
#include "base/moment.h"
#include "detect/profile.h"

enum { CONVINCING_ROWS = 20 };

/* The one free column with a word of this meaning inside its name, or NO_COLUMN or SEVERAL_COLUMNS.
 */
static ptrdiff_t column_within(const Chooser *chooser, Meaning meaning) {
    ptrdiff_t found = NO_COLUMN;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)chooser->header->names.count; i++) {
        const Text name = sample_field(&chooser->header->names, i);
        if (!fields_meaning(chooser->schema, name) && !is_taken(chooser, i) &&
            name_within(has_keys(chooser) ? last_key(name) : name) == meaning)
            found = found == NO_COLUMN ? i : SEVERAL_COLUMNS;
    }
    return found;
}

static ptrdiff_t longer_name(const Chooser *chooser, Role role) {
    const bool for_scores = chooser->schema->prefers_scores;
    const Meaning best = role == ROLE_TRUTH ? MEANS_TRUTH
                         : for_scores       ? MEANS_SCORE
                                            : MEANS_PREDICTION;
    const Meaning next = role == ROLE_TRUTH ? MEANS_LABEL
                         : for_scores       ? MEANS_PREDICTION
                                            : MEANS_SCORE;
    const ptrdiff_t column = column_within(chooser, best);
    return column == NO_COLUMN ? column_within(chooser, next) : column;
}

/* A word inside a name is weak evidence, so the values must bear it out. */
static bool could_be_pair(const Chooser *chooser, ptrdiff_t truth, ptrdiff_t pred) {
    const Profile truths = profile_of(chooser->sample, chooser->header, truth),
                  preds = profile_of(chooser->sample, chooser->header, pred);
    return chooser->options->rewriting || profile_overlap(&truths, &preds) > 0 ||
           (!truths.fractions &&
            (profile_is_of_scores(&preds) || (chooser->schema->prefers_scores && preds.numbers)));
}

static bool has_name_meaning(const Chooser *chooser, Meaning meaning) {
    for (size_t i = 0; i < chooser->header->names.count; i++)
        if (name_meaning(chooser->header->names.fields[i]) == meaning)
            return true;
    return false;
}

void chooser_try_longer_names(const Chooser *chooser, const bool *needed, ptrdiff_t *columns) {
    const Field *const fields = chooser->schema->layout.fields.items;
    const bool is_pair = column_within(chooser, MEANS_TRUTH) >= 0 &&
                         column_within(chooser, MEANS_PREDICTION) >= 0 &&
                         !chooser->schema->prefers_scores;
    ptrdiff_t tried[2];
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++) {
        const Meaning plain = role == ROLE_TRUTH ? MEANS_TRUTH : MEANS_PREDICTION;
        const bool is_open =
            columns[role] == NO_COLUMN || (is_pair && !has_name_meaning(chooser, plain));
        tried[role] = fields[role].used
                          ? (ptrdiff_t)field_position(fields[role], chooser->sample->width)
                      : needed[role] && is_open ? longer_name(chooser, role)
                                                : columns[role];
        if (needed[role] && tried[role] < 0)
            return;
    }
    if (tried[ROLE_TRUTH] == columns[ROLE_TRUTH] && tried[ROLE_PRED] == columns[ROLE_PRED])
        return;
    if (!needed[ROLE_TRUTH] || !needed[ROLE_PRED] ||
        (tried[ROLE_TRUTH] != tried[ROLE_PRED] &&
         could_be_pair(chooser, tried[ROLE_TRUTH], tried[ROLE_PRED])))
        memcpy(columns, tried, sizeof tried);
}

bool choose_members(const Chooser *chooser, Text parent) {
    bool any = false;
    for (ptrdiff_t i = 0; has_keys(chooser) && i < (ptrdiff_t)chooser->sample->width; i++) {
        const Text path = sample_field(&chooser->header->names, i);
        if (path.size > parent.size && path.bytes[parent.size] == '.' &&
            text_equal((Text){path.bytes, parent.size}, parent) &&
            stands_for_member(chooser, parent, path)) {
            APPEND(chooser->schema->layout.fields) = choose_column(chooser, i);
            chooser->schema->layout.family = parent;
            any = true;
        }
    }
    return any;
}

bool is_list_member(const Sample *sample, const Header *header, ptrdiff_t column) {
    const Text path = sample_field(&header->names, column), key = last_key(path);
    if (!sample->syntax->has_keys || key.size == path.size || !key.size || !is_digit(key.bytes[0]))
        return false;
    const ptrdiff_t parent =
        column_named(&header->names, (Text){path.bytes, path.size - key.size - 1});
    for (size_t row = 1; parent >= 0 && row < sample->line_count; row++)
        if (text_starts_with(sample_field(&sample->lines[row], parent), "["))
            return true;
    return false;
}

static bool is_filled(const Sample *sample, ptrdiff_t column) {
    for (size_t row = 0; row < sample->line_count; row++)
        if (sample->lines[row].count == sample->width &&
            sample_field(&sample->lines[row], column).size)
            return true;
    return false;
}

/* Without a header they count from the end, since a token may hold blanks or quotes. */
bool chooser_take_last(const Chooser *chooser, const Role *roles, size_t count) {
    const ptrdiff_t width = (ptrdiff_t)chooser->sample->width;
    for (ptrdiff_t i = width - 1; i >= 0 && count; i--)
        if (!is_taken(chooser, i) && is_filled(chooser->sample, i))
            chooser->schema->layout.fields.items[roles[--count]] =
                choose_column(chooser, chooser->header->found ? i : i - width);
    return !count;
}

bool chooser_take_last_two(const Chooser *chooser) {
    const Sample *const sample = chooser->sample;
    ptrdiff_t columns[2], column = (ptrdiff_t)sample->width;
    Profile profiles[2];
    size_t found = 0;
    while (column-- > 0) {
        const Profile profile = profile_of(sample, chooser->header, column);
        if (!profile.count || is_taken(chooser, column))
            continue;
        if (found < 2) {
            if (profile.count < CONVINCING_ROWS || !profile_is_of_classes(&profile))
                return false;
            columns[1 - found] = column;
            profiles[1 - found++] = profile;
        } else if (profile_overlap(&profile, &profiles[ROLE_TRUTH]) >= 0.5 ||
                   profile_overlap(&profile, &profiles[ROLE_PRED]) >= 0.5) {
            return false;
        }
    }
    if (found < 2 || profile_overlap(&profiles[ROLE_TRUTH], &profiles[ROLE_PRED]) < 0.5 ||
        profile_opens_with_names(&profiles[ROLE_TRUTH], &profiles[ROLE_PRED]))
        return false;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        chooser->schema->layout.fields.items[role] = choose_column(chooser, columns[role]);
    return true;
}

/* Why the key's step does not suit it, or null. */
static const char *misfit_of(const Key *key) {
    return key->origin == ORIGIN_FILE && key_has_step(key)     ? "@file takes no step"
           : key->origin == ORIGIN_LINE && key->step.seconds   ? "@line takes a step such as 1000"
           : key->origin == ORIGIN_TIME && key->step.units > 0 ? "@time takes a step such as 1h"
                                                               : nullptr;
}

/* Like "ts/1y" beside a field "ts". */
static bool has_unknown_step(const Chooser *chooser, const Key *key) {
    const SampleLine *const names = &chooser->header->names;
    Text step = key->name;
    const Text name = text_cut(&step, '/');
    return step.bytes && column_named(names, key->name) == NO_COLUMN &&
           (origin_of(name, names) != ORIGIN_COLUMN || column_named(names, name) != NO_COLUMN);
}

/* A time that is all of a table's first column leaves one fewer to choose from. */
static bool opens_with_time_column(const Sample *sample) {
    const SampleLine *const last = &sample->lines[sample->line_count - 1];
    Text stamp;
    return !sample->syntax->has_keys && sample->width > 2 &&
           moment_parse(sample_field(last, 0)) != NO_MOMENT &&
           (sample->dialect.splitting != SPLIT_BLANKS ||
            (moment_opening(last->raw, &stamp) != NO_MOMENT &&
             text_equal(stamp, sample_field(last, 0)) && stamp.size > strlen("2026-03-02")));
}

static bool choose_key(const Chooser *chooser, Text given, Key *key) {
    *key = key_parse(given, &chooser->header->names);
    const char *const misfit =
        has_unknown_step(chooser, key)
            ? "a step is a number above 0, or a time such as 30s, 15m, 1h, 1d or 1w"
            : misfit_of(key);
    if (misfit) {
        buffer_printf(chooser->why, "-g (--group) cannot take \"%s\": %s",
                      glyph_shown(given).string, misfit);
        return false;
    }
    if (key->origin == ORIGIN_TIME && opens_with_time_column(chooser->sample))
        *key = (Key){ORIGIN_COLUMN, text_of("1"), key->step};
    if (key->origin != ORIGIN_COLUMN)
        return true;
    ColumnMap *const extras = &chooser->schema->layout.extras;
    key->extra = extras->count;
    APPEND(*extras) = (Field){};
    return choose_given(chooser, key->name, &extras->items[key->extra]);
}

bool choose_keys(const Chooser *chooser) {
    const SchemaOptions *const options = chooser->options;
    if (options->foreign_keys == (1u << options->keys.count) - 1)
        return true;
    if (keys_are_one_column(&options->keys) &&
        !has_unknown_step(chooser, &(Key){.name = options->keys.items[0]}))
        return true;
    for (size_t i = 0; i < options->keys.count; i++) {
        Key key = {ORIGIN_ELSEWHERE};
        if (!(options->foreign_keys >> i & 1) && !choose_key(chooser, options->keys.items[i], &key))
            return false;
        APPEND(chooser->schema->keys) = key;
    }
    return true;
}
