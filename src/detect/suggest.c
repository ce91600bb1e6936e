#include "detect/suggest.h"

#include "base/command.h"
#include "base/number.h"
#include "detect/names.h"
#include "detect/profile.h"

/* Every pair is rated, so of a wide table only the columns near its edges are. */
enum { EDGE_COLUMNS = 32 };

typedef struct {
    ptrdiff_t index;
    Meaning meaning;
    bool is_given[2]; /* by Role */
    Profile values;
} Candidate;

typedef LIST(Candidate) Candidates;

static ptrdiff_t given_column(const Sample *sample, const Header *header, Text given) {
    ptrdiff_t index;
    if (!given.size)
        return NO_COLUMN;
    if (sample->syntax->has_keys || !field_number(given, &index))
        return column_named(&header->names, given);
    return index < 0 ? index + (ptrdiff_t)sample->width : index;
}

static Candidate candidate_at(const Sample *sample, const Header *header,
                              const SchemaOptions *options, ptrdiff_t index) {
    const Text name = sample_field(&header->names, index);
    Candidate candidate = {index, name_meaning(name), .values = profile_of(sample, header, index)};
    if (!candidate.meaning)
        candidate.meaning = name_is_id(name) ? MEANS_ID : name_within(name);
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        candidate.is_given[role] = given_column(sample, header, options->fields[role]) == index;
    return candidate;
}

static double rate_as(const Candidate *candidate, Role role) {
    static const double BY_NAME[][2] = {[MEANS_TRUTH] = {4, -4},       [MEANS_LABEL] = {3, 0},
                                        [MEANS_PREDICTION] = {-4, 4},  [MEANS_SCORE] = {-4, 2},
                                        [MEANS_CONFIDENCE] = {-4, -2}, [MEANS_ID] = {-6, -6}};
    const Profile *const values = &candidate->values;
    return 100 * candidate->is_given[role] + BY_NAME[candidate->meaning][role] +
           profile_is_of_classes(values) - (role == ROLE_TRUTH && values->fractions ? 8 : 0) -
           (values->count ? 0 : 20);
}

static double rate_pair(const Candidate *truth, const Candidate *pred) {
    const bool is_scored = profile_is_of_scores(&pred->values);
    const double fit = !is_scored ? 6 * profile_overlap(&truth->values, &pred->values)
                       : truth->values.distinct <= 2 ? 4
                                                     : -4;
    return rate_as(truth, ROLE_TRUTH) + rate_as(pred, ROLE_PRED) + fit;
}

static void add_field(Buffer *out, const Sample *sample, const Header *header, ptrdiff_t index) {
    const Text name = sample_field(&header->names, index);
    ptrdiff_t number;
    if (sample->syntax->has_keys ||
        (name.size && header->names.count >= sample->width && !memchr(name.bytes, ',', name.size) &&
         !field_number(name, &number) && column_named(&header->names, name) == index))
        buffer_add(out, name);
    else
        buffer_printf(out, "%td", index + 1);
}

static void add_range(Buffer *out, const Sample *sample, const Header *header, ptrdiff_t first,
                      ptrdiff_t last) {
    const Text name = sample_field(&header->names, first);
    const char *const dot = name.size ? memchr(name.bytes, '.', name.size) : nullptr;
    if (!sample->syntax->has_keys)
        buffer_printf(out, "%td-%td", first + 1, last + 1);
    else if (dot)
        buffer_add(out, text_between(name.bytes, dot));
    for (ptrdiff_t i = first; sample->syntax->has_keys && !dot && i <= last; i++) {
        buffer_add_string(out, i > first ? "," : "");
        add_field(out, sample, header, i);
    }
}

/* Adds the first run of columns whose values are shares of 1 in every record, for --probs. Returns
 * how many they are. */
static size_t add_shares(Buffer *out, const Sample *sample, const Header *header) {
    for (ptrdiff_t first = 0; first < MIN((ptrdiff_t)sample->width, EDGE_COLUMNS); first++) {
        double totals[OPENING_LINES + 1] = {};
        bool are_shares = true, has_fraction = false;
        for (ptrdiff_t last = first; are_shares && last < (ptrdiff_t)sample->width; last++) {
            bool are_whole = true;
            for (size_t row = 0; row < sample->line_count; row++) {
                if (!profile_covers(sample, header, row))
                    continue;
                const double share = number_parse(sample_field(&sample->lines[row], last));
                totals[row] += share;
                has_fraction |= is_fraction(share);
                are_shares &= share >= 0 && totals[row] < 1.02;
                are_whole &= totals[row] > 0.98;
            }
            if (!are_shares || !are_whole || !has_fraction || last == first)
                continue;
            add_range(out, sample, header, first, last);
            return (size_t)(last - first) + 1;
        }
    }
    return 0;
}

/* With --truth, the other file has one of the two. That of the truth is settled first. */
static Candidate counterpart(const SchemaOptions *options) {
    const Schema *const other = options->truth;
    return other ? candidate_at(&other->sample, &other->header, options,
                                schema_field(other, ROLE_TRUTH)->index)
                 : (Candidate){};
}

static bool choose_pair(const Candidates *all, const SchemaOptions *options, Candidate *truth,
                        Candidate *pred) {
    const Candidate other = counterpart(options);
    const Candidates lone = {(Candidate[]){other}, 1};
    const Candidates *const truths = options->part == PART_REST ? &lone : all;
    const Candidates *const preds = options->part == PART_TRUTH ? &lone : all;
    double best = -INFINITY;
    for (const Candidate *t = truths->items; t < truths->items + truths->count; t++)
        for (const Candidate *p = preds->items; p < preds->items + preds->count; p++) {
            const double rating = t == p ? -INFINITY : rate_pair(t, p);
            if (rating > best) {
                best = rating;
                *truth = *t;
                *pred = *p;
            }
        }
    return isfinite(best);
}

static bool is_square_of_counts(const Sample *sample) {
    bool is_square = sample->width > 2 && sample->line_count == sample->width;
    for (size_t row = 0; is_square && row < sample->line_count; row++)
        for (ptrdiff_t i = 0; i < (ptrdiff_t)sample->width; i++) {
            const double count = number_parse(sample_field(&sample->lines[row], i));
            is_square &= count >= 0 && !is_fraction(count);
        }
    return is_square;
}

void suggest_fields(Buffer *why, const Sample *sample, const Header *header,
                    const SchemaOptions *options) {
    if (options->is_early || !sample->width)
        return;
    if (options->part == PART_WHOLE && is_square_of_counts(sample)) {
        command_suggest(why, text_of(" --syntax matrix"), "fields probs syntax");
        return;
    }
    Candidates all = {};
    for (size_t i = 0; i < sample->width; i++)
        if (i < EDGE_COLUMNS || i + EDGE_COLUMNS >= sample->width)
            APPEND(all) = candidate_at(sample, header, options, (ptrdiff_t)i);
    Candidate truth, pred;
    const bool found = choose_pair(&all, options, &truth, &pred);
    release(all.items);
    if (!found)
        return;

    Buffer fields = {}, probs = {}, remedy = {};
    const bool has_labels =
        !pred.values.fractions && profile_overlap(&truth.values, &pred.values) > 0;
    const bool wants_probs = options->part != PART_TRUTH && !pred.is_given[ROLE_PRED] &&
                             (!has_labels || options->fields[ROLE_PROBS].size) &&
                             add_shares(&probs, sample, header) >= truth.values.distinct &&
                             probs.size;
    add_field(&fields, options->truth ? &options->truth->sample : sample,
              options->truth ? &options->truth->header : header, truth.index);
    buffer_add_string(&fields, wants_probs ? "" : ",");
    if (options->part == PART_TRUTH) /* the other file is not read yet */
        buffer_add_string(&fields, "-1");
    else if (!wants_probs)
        add_field(&fields, sample, header, pred.index);
    if (!header->found && profile_opens_with_names(&truth.values, &pred.values))
        buffer_add_string(&remedy, options->header == HEADER_GUESSED ? " -H" : "");
    if (header->found && header->names.count < sample->width)
        buffer_printf(&remedy, " --skip %zu", header->line + 1);
    buffer_add_string(&remedy, " -f");
    command_add_word(&remedy, buffer_text(&fields));
    if (wants_probs) {
        buffer_add_string(&remedy, " --probs");
        command_add_word(&remedy, buffer_text(&probs));
    }
    command_suggest(why, buffer_text(&remedy),
                    options->part == PART_TRUTH ? "fields" : "fields probs");
    buffer_free(&fields);
    buffer_free(&probs);
    buffer_free(&remedy);
}
