#include "detect/ids.h"

#include "base/number.h"
#include "detect/fields.h"

enum { FEWEST_FOR_VALUES = 20, MOST_CANDIDATES = 16 };

/* Why two columns are taken for the same ids, from the weakest reason. */
typedef enum { MATCH_NONE, MATCH_FIRST, MATCH_NAME, MATCH_VALUES, MATCH_ID_NAME } Match;

typedef struct {
    ptrdiff_t column;
    Text name;
    Dictionary values;
} Candidate;

typedef LIST(Candidate) Candidates;

static bool collect(Dictionary *values, const Sample *sample, size_t first, ptrdiff_t column) {
    bool fits = true;
    for (size_t row = first; fits && row < sample->line_count; row++) {
        const Text value = sample_field(&sample->lines[row], column);
        const size_t known = values->texts.count;
        fits = !value.size || sample->lines[row].raw.bytes[0] == '#' ||
               (!is_fraction(number_parse(value)) && dictionary_intern(values, value) == known);
    }
    return fits && values->texts.count;
}

bool ids_fit_column(const Sample *sample, size_t first, ptrdiff_t column) {
    Dictionary values = {0};
    const bool fits = collect(&values, sample, first, column);
    dictionary_free(&values);
    return fits;
}

/* A column that is called an id is one, whatever its opening values. */
static Candidates candidates_in(const Schema *schema) {
    Candidates all = {0};
    const Field *const id = schema_field(schema, ROLE_ID);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)schema->sample.width && all.count < MOST_CANDIDATES; i++) {
        Candidate candidate = {i, sample_field(&schema->header.names, i)};
        if (((id->used && id->index == i) || !fields_include(schema, &schema->sample, i)) &&
            (collect(&candidate.values, &schema->sample, schema->first_row, i) ||
             name_is_id(candidate.name)))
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
    const bool may_be_ids =
        (!a->name.size || name_is_id(a->name)) && (!b->name.size || name_is_id(b->name));
    return shared || (are_alike && may_be_ids) ? MATCH_FIRST : MATCH_NONE;
}

static void set_id(Schema *schema, const Candidate *id) {
    schema->layout.fields.items[ROLE_ID] = id ? (Field){true, id->column, id->name} : (Field){0};
    schema->layout.least_width = MAX(schema->layout.least_width, id ? (size_t)id->column + 1 : 0);
}

void ids_choose(Schema *truth, Schema *predictions, bool is_first) {
    Candidates ours = candidates_in(truth), theirs = candidates_in(predictions);
    const Field *const fixed = schema_field(truth, ROLE_ID);
    const Candidate *our_id = NULL, *their_id = NULL;
    Match best = MATCH_NONE;
    for (size_t i = 0; i < ours.count; i++)
        for (size_t j = 0; j < theirs.count; j++) {
            const Match match = match_of(&ours.items[i], &theirs.items[j]);
            if (match > best &&
                (is_first || (fixed->used && fixed->index == ours.items[i].column))) {
                best = match;
                our_id = &ours.items[i];
                their_id = &theirs.items[j];
            }
        }
    if (is_first)
        set_id(truth, our_id);
    set_id(predictions, their_id);
    free_candidates(&ours);
    free_candidates(&theirs);
}
