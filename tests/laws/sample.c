#include "sample.h"

#include "lists.h"

#include <stdlib.h>
#include <string.h>

/* Of two keys, neither tells the groups apart alone. */
const char *sample_first_key(const Sample *sample, size_t group) {
    static const char *const sites[GROUP_COUNT] = {"east", "north", "west"};
    static const char *const days[GROUP_COUNT] = {"2026-02-28", "2026-03-01", "2026-03-04"};
    return (sample->has[TIME_STEP] ? days : sites)[sample->has[TWO_KEYS] ? group / 2 : group];
}

const char *sample_second_key(size_t group) {
    return group % 2 ? "night" : "day";
}

/* The prediction has over half, so there is never a tie for the first place. */
static void draw_probabilities(const Sample *sample, Record *record) {
    size_t rest = 100 + random_below(380);
    record->scores[record->prediction] = (uint16_t)(CERTAIN - rest);
    for (size_t step = 1; step < sample->class_count; step++) {
        size_t share = step + 1 == sample->class_count ? rest : random_below(rest + 1);
        record->scores[(record->prediction + step) % sample->class_count] = (uint16_t)share;
        rest -= share;
    }
}

static void draw_output(const Sample *sample, Record *record, size_t first, size_t count) {
    record->prediction = random_one_in(3) ? first + random_below(count) : record->truth;
    if (sample->has[PROBS])
        draw_probabilities(sample, record);
    if (sample->has[SCORES]) {
        size_t score = (record->truth == POSITIVE ? 300 : 1) + random_below(700);
        record->scores[POSITIVE] = (uint16_t)score;
        record->prediction = score >= CERTAIN / 2;
    }
    lists_draw_output(sample, record);
}

void sample_draw(const Sample *sample, Record *record, size_t first, size_t count) {
    record->truth = first + random_below(count);
    if (sample->has[SETS] || sample->has[SPANS])
        lists_draw_truth(sample, record);
    draw_output(sample, record, first, count);
}

/* About 6 MB, which is enough to be shared among threads. */
static size_t big_count(const Sample *sample) {
    const bool *has = sample->has;
    size_t width = has[NUMBERS] ? 4 : 8;
    width += has[JSON] || has[LOGFMT] ? 20U : 0;
    width += has[ID] ? 7U : 0;
    width += has[TEXT] ? 6U : 0;
    width += has[GROUPS] ? 5U : 0;
    width += has[SCORES] ? 4U : 0;
    width += has[PROBS] ? 5 * sample->class_count : 0;
    width += traits_have_lists(sample) ? 30U : 0;
    return 6000000 / width;
}

static void choose_names(Sample *sample) {
    static const char *const ids[] = {"id", "filename", "uuid"};
    static const char *const truths[] = {"true", "label", "y_true", "target", "Actual", "gold"};
    static const char *const predictions[] = {"pred", "prediction", "y_pred", "Predicted"};
    static const char *const scores[] = {"score", "y_prob", "probability"};
    static const char *const words[MAX_CLASSES] = {"ham", "spam", "eggs", "toast", "tea"};
    static const char *const numbers[MAX_CLASSES] = {"0", "1", "2", "3", "4"};
    sample->id_name = RANDOM_ITEM(ids);
    sample->truth_name = RANDOM_ITEM(truths);
    sample->output_name = sample->has[SCORES] ? RANDOM_ITEM(scores) : RANDOM_ITEM(predictions);
    sample->class_count = sample->has[SCORES] ? 2 : 2 + random_below(MAX_CLASSES - 1);
    /* Lists of only 0 and 1 could be rows of indicators. */
    sample->class_count +=
        sample->class_count == 2 && sample->has[NUMBERS] && traits_have_lists(sample);
    for (size_t i = 0; i < MAX_CLASSES; i++)
        sample->classes[i] = sample->has[NUMBERS] ? numbers[i] : words[i];
}

static void draw_records(Sample *sample) {
    sample->count = sample->has[BIG] ? big_count(sample) : 120 + random_below(400);
    sample->records = calloc(sample->count, sizeof *sample->records);
    if (!sample->records)
        die("records");
    for (size_t i = 0; i < sample->count; i++) {
        Record *record = &sample->records[i];
        sample_draw(sample, record, 0, sample->class_count);
        record->group = random_below(GROUP_COUNT);
        record->weight = sample->has[WEIGHTS] ? 1 + random_below(9) : 1;
    }
    for (size_t piece = 1; piece < PIECES; piece++)
        sample->starts[piece] = sample->count * piece / PIECES + random_below(10);
    sample->starts[PIECES] = sample->count;
}

static Sample *draw_rival(const Sample *sample) {
    Sample *rival = malloc(sizeof *rival);
    Record *records = calloc(sample->count, sizeof *records);
    if (!rival || !records)
        die("rival");
    *rival = *sample;
    rival->records = memcpy(records, sample->records, sample->count * sizeof *records);
    rival->has[SHUFFLED] |= sample->has[RIVAL_SHUFFLED];
    rival->starts[PIECES] = rival->count -= sample->has[RIVAL_SHORT];
    for (size_t i = 0; i < rival->count; i++)
        draw_output(rival, &records[i], 0, rival->class_count);
    return rival;
}

/* Blanks cannot part lists, nor show an empty set. */
static Trait choose_task(const Sample *sample) {
    static const Trait singles[] = {LABELS, LABELS, LABELS, SCORES, SCORES, PROBS};
    static const Trait lists[] = {RANKED, SETS, SETS, SETS, SPANS};
    if (sample->has[MATRIX] || sample->has[TOKENS])
        return sample->has[MATRIX] ? LABELS : SPANS;
    return !sample->has[BLANKS] && random_one_in(3) ? RANDOM_ITEM(lists) : RANDOM_ITEM(singles);
}

void sample_make(Sample *sample, uint64_t seed) {
    random_seed(seed);
    *sample = (Sample){.syntax = &syntaxes[random_below(syntax_count)], .ignored = NO_CLASS};
    for (const Trait *trait = sample->syntax->traits; *trait; trait++)
        sample->has[*trait] = true;
    sample->has[choose_task(sample)] = true;
    traits_choose(sample);
    choose_names(sample);
    draw_records(sample);
    traits_apply(sample);
    sample->rival = sample->has[RIVAL] ? draw_rival(sample) : nullptr;
}

void sample_free(Sample *sample) {
    if (sample->rival)
        sample_free(sample->rival);
    free(sample->rival);
    free(sample->records);
}
