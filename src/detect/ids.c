#include "detect/ids.h"

#include "base/glyph.h"
#include "base/number.h"
#include "detect/chooser.h"
#include "detect/places.h"
#include "detect/tags.h"

enum { FEWEST_FOR_VALUES = 20, MOST_CANDIDATES = 16 };

/* Why two columns are taken for the same ids, from the weakest reason. */
typedef enum { MATCH_NONE, MATCH_FIRST, MATCH_NAME, MATCH_VALUES, MATCH_ID_NAME } Match;

typedef struct {
    ptrdiff_t column;
    Text name;
    Dictionary values;
} Candidate;

typedef LIST(Candidate) Candidates;

static bool collect(Dictionary *values, const Sample *sample, size_t first, ptrdiff_t column,
                    Text name) {
    bool fits = true;
    for (size_t row = first; fits && row < sample->line_count; row++) {
        const Text value = sample_field(&sample->lines[row], column);
        const size_t known = values->texts.count;
        fits = !value.size || text_equal(value, name) || sample->lines[row].raw.bytes[0] == '#' ||
               (!is_fraction(number_parse(value)) && dictionary_intern(values, value) == known);
    }
    return fits && values->texts.count;
}

bool ids_fit_column(const Sample *sample, size_t first, ptrdiff_t column) {
    Dictionary values = {};
    const bool fits = collect(&values, sample, first, column, (Text){});
    dictionary_free(&values);
    return fits;
}

static bool has_name(const Candidates *all, Text name) {
    for (size_t i = 0; name.size && i < all->count; i++)
        if (text_equal_ignoring_case(all->items[i].name, name))
            return true;
    return false;
}

/* A column that is called an id, or as one of the truths' is, may be one whatever its values. */
static Candidates candidates_in(const Schema *schema, const Candidates *truths) {
    Candidates all = {};
    const Field *const id = schema_field(schema, ROLE_ID);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)schema->sample.width && all.count < MOST_CANDIDATES; i++) {
        Candidate candidate = {i, sample_field(&schema->header.names, i)};
        if (((id->used && id->index == i) || !fields_include(schema, &schema->sample, i)) &&
            !is_list_member(&schema->sample, &schema->header, i) &&
            (collect(&candidate.values, &schema->sample, schema->first_row, i, candidate.name) ||
             has_name(truths, candidate.name) || name_is_id(candidate.name)))
            APPEND(all) = candidate;
        else
            dictionary_free(&candidate.values);
    }
    return all;
}

static void free_candidates(Candidates *all) {
    for (size_t i = 0; i < all->count; i++)
        dictionary_free(&all->items[i].values);
    release(all->items);
}

static bool is_one_word(Text value) {
    return !memchr(value.bytes, ' ', value.size);
}

static Match match_of(const Candidate *a, const Candidate *b) {
    const Texts *const ours = &a->values.texts, *const theirs = &b->values.texts;
    const bool same_name = a->name.size && text_equal_ignoring_case(a->name, b->name);
    size_t shared = 0;
    for (size_t i = 0; i < ours->count; i++)
        shared += dictionary_find(&b->values, ours->items[i]) != NO_ID;
    if (same_name && name_is_id(a->name))
        return MATCH_ID_NAME;
    if (2 * shared > MIN(ours->count, theirs->count) && (same_name || shared >= FEWEST_FOR_VALUES))
        return MATCH_VALUES;
    if (same_name && !name_meaning(a->name))
        return MATCH_NAME;
    if (a->column || b->column || !ours->count || !theirs->count)
        return MATCH_NONE;
    const bool are_alike = label_is_number(ours->items[0]) == label_is_number(theirs->items[0]);
    /* The openings of long shuffled files share no values, so one name has to do for both. */
    const bool may_be_ids =
        (name_is_id(a->name) && is_one_word(theirs->items[0])) ||
        (name_is_id(b->name) && is_one_word(ours->items[0])) ||
        ((!a->name.size || name_is_id(a->name)) && (!b->name.size || name_is_id(b->name)));
    return shared || (are_alike && may_be_ids) ? MATCH_FIRST : MATCH_NONE;
}

static void set_id(Schema *schema, const Candidate *id) {
    schema->layout.fields.items[ROLE_ID] = id ? (Field){true, id->column, id->name} : (Field){};
    schema->layout.least_width = MAX(schema->layout.least_width, id ? (size_t)id->column + 1 : 0);
}

typedef struct {
    const Candidate *ours, *theirs;
    Match match;
} ColumnPair;

static Text value_at(const Schema *schema, size_t row, const Candidate *candidate) {
    return sample_field(&schema->sample.lines[row], candidate->column);
}

/* Whether the other pair of columns is as believable as the best, and pairs the opening lines
 * otherwise. Columns that share only a name count against ids that may be mere line numbers. */
static bool conflicts(const Schema *truth, const Schema *predictions, ColumnPair best,
                      ColumnPair other) {
    if (other.match < MATCH_NAME ||
        (other.match < best.match && (other.ours == best.ours || other.theirs == best.theirs)))
        return false;
    size_t agreeing = 0, differing = 0, by_other = 0;
    bool is_in_step = true;
    for (size_t i = truth->first_row; i < truth->sample.line_count; i++)
        for (size_t j = predictions->first_row; j < predictions->sample.line_count; j++) {
            const Text id = value_at(truth, i, best.ours), rival = value_at(truth, i, other.ours);
            const bool is_pair = id.size && text_equal(id, value_at(predictions, j, best.theirs));
            const bool agrees = text_equal(rival, value_at(predictions, j, other.theirs));
            agreeing += is_pair && agrees;
            differing += is_pair && !agrees;
            by_other += rival.size && agrees;
            is_in_step &= !is_pair || (i - truth->first_row == j - predictions->first_row &&
                                       label_is_number(id));
        }
    const Texts *const values = &other.ours->values.texts;
    const bool is_believable = other.match == MATCH_NAME ? is_in_step && values->count &&
                                                               !label_is_number(values->items[0])
                                                         : is_in_step || by_other;
    return is_believable && differing > agreeing;
}

static void suggest(Buffer *why, ColumnPair pair) {
    const Candidate *const both[] = {pair.ours, pair.theirs};
    const bool has_one_name =
        pair.ours->name.size && text_equal(pair.ours->name, pair.theirs->name);
    for (size_t i = 0; i < (has_one_name ? 1 : 2); i++) {
        buffer_add_string(why, i ? "," : "--id ");
        if (both[i]->name.size)
            buffer_add_string(why, glyph_shown(both[i]->name).string);
        else
            buffer_printf(why, "%td", both[i]->column + 1);
    }
}

static void find(Schema *truth, Schema *predictions, bool is_first, Buffer *why) {
    Candidates ours = candidates_in(truth, &(Candidates){});
    Candidates theirs = candidates_in(predictions, &ours);
    const Field fixed = *schema_field(truth, ROLE_ID);
    LIST(ColumnPair) pairs = {};
    ColumnPair best = {};
    for (size_t i = 0; i < ours.count; i++)
        for (size_t j = 0; j < theirs.count; j++)
            if (is_first || (fixed.used && fixed.index == ours.items[i].column)) {
                const ColumnPair pair = APPEND(pairs) = (ColumnPair){
                    &ours.items[i], &theirs.items[j], match_of(&ours.items[i], &theirs.items[j])};
                best = pair.match > best.match ? pair : best;
            }
    for (size_t i = 0; best.match && i < pairs.count && !why->size; i++)
        if (conflicts(truth, predictions, best, pairs.items[i])) {
            buffer_add_string(why, "two fields could be the id, and they pair the records "
                                   "differently; choose with ");
            suggest(why, best);
            buffer_add_string(why, " or ");
            suggest(why, pairs.items[i]);
        }
    if (!is_first && fixed.used && !best.match)
        buffer_add_string(why, "has no ids, unlike the predictions before it; name the field with "
                               "--id, or pair by position with --id @line");
    if (is_first)
        set_id(truth, best.ours);
    set_id(predictions, best.theirs);
    release(pairs.items);
    free_candidates(&ours);
    free_candidates(&theirs);
}

static Candidate first_named_id(const Schema *schema) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)schema->sample.width; i++) {
        const Text name = sample_field(&schema->header.names, i);
        if (name_is_id(name) && !fields_include(schema, &schema->sample, i) &&
            ids_fit_column(&schema->sample, schema->first_row, i))
            return (Candidate){i, name};
    }
    return (Candidate){};
}

void ids_choose_named(Schema *a, Schema *b) {
    const Candidate ours = first_named_id(a), theirs = first_named_id(b);
    if (schema_field(a, ROLE_ID)->used || tags_come_singly(a) || !ours.name.size ||
        !theirs.name.size)
        return;
    set_id(a, &ours);
    set_id(b, &theirs);
}

bool ids_are_positions(const SchemaOptions *options) {
    for (size_t i = 0; i < options->ids.count; i++)
        if (text_is(options->ids.items[i], "@line"))
            return true;
    return false;
}

bool ids_choose(Schema *truth, Schema *predictions, const SchemaOptions *options, bool is_first,
                Buffer *why) {
    if (!schema_field(predictions, ROLE_TRUTH)->used && !predictions->lacks_truth &&
        !places_suit_truth(truth, predictions, is_first, why))
        return false;
    if (ids_are_positions(options) || tags_come_singly(predictions)) {
        set_id(truth, nullptr);
        set_id(predictions, nullptr);
    } else if (!options->ids.count) {
        find(truth, predictions, is_first, why);
    }
    return !why->size;
}
