/* Properties of ranking with a tiny budget, where nearly every cell is merged. */
#include "check.h"
#include "count/saved.h"
#include "metric/build.h"

enum { MOST = 3000, ROUNDS = 240, KINDS = 6 };

typedef struct {
    size_t count, bins;
    Id truths[MOST]; /* 1 for the class "0", and 2 for "1" */
    double scores[MOST];
} Drawn;

static const MetricOptions SETTINGS = {.threshold = NAN, .fp_cost = NAN, .confidence = 0.95};

static void draw(Drawn *sample, size_t kind) {
    sample->count = 50 + random_below(MOST - 50);
    sample->bins = (size_t)1 << random_below(10);
    for (size_t i = 0; i < sample->count; i++) {
        const bool positive = i < 2 ? i : random_below(4) == 0;
        const double z = random_share() + random_share() + random_share() - 2 + positive;
        sample->truths[i] = 1 + positive;
        sample->scores[i] =
            (const double[KINDS]){1 / (1 + exp(-2 * z)), 4 * z,   1 / (1 + exp(-40 * z)),
                                  0.5 + z * 1e-4,        1e6 + z, round(z * 20) / 40}[kind];
    }
}

static void start(Tally *tally, size_t bins) {
    tally_init(tally, (TallySetup){.threshold = NAN, .bins = bins});
    tally_admit(tally, TASK_SCORES);
    dictionary_intern(&tally->vocabulary.labels, text_of("0"));
    dictionary_intern(&tally->vocabulary.labels, text_of("1"));
}

static void count(Tally *tally, const Drawn *sample, size_t first, size_t end) {
    start(tally, sample->bins);
    tally_add(tally, &(Batch){FATE_RECORD,
                              end - first,
                              1,
                              {sample->truths + first},
                              .scores = sample->scores + first,
                              .score_count = 1});
    tally_settle(tally);
}

static CurvePoint caught_at(const Drawn *sample, double threshold) {
    CurvePoint step = {threshold, 0, 0};
    for (size_t i = 0; i < sample->count; i++)
        *(sample->truths[i] == 2 ? &step.tp : &step.fp) += sample->scores[i] >= threshold;
    return step;
}

static void check_against_definitions(const Drawn *sample, const Ranking *ranking) {
    const CurvePoint all = caught_at(sample, -INFINITY);
    double auc = 0, precision = 0;
    for (size_t i = 0; i < sample->count; i++) {
        if (sample->truths[i] != 2)
            continue;
        const CurvePoint at = caught_at(sample, sample->scores[i]);
        const CurvePoint above = caught_at(sample, nextafter(sample->scores[i], INFINITY));
        auc += (all.fp - (at.fp + above.fp) / 2) / (all.tp * all.fp);
        precision += at.tp / (at.tp + at.fp) / all.tp;
    }
    CHECK(fabs(ranking->auc - auc) <= ranking->auc_error + 1e-12);
    CHECK(fabs(ranking->average_precision - precision) <= ranking->average_precision_error + 1e-12);
    for (size_t i = 0; i < ranking->steps.count; i++) {
        const CurvePoint step = ranking->steps.items[i], wanted = caught_at(sample, step.threshold);
        CHECK_THAT(fabs(step.tp - wanted.tp) <= step.slack &&
                       fabs(step.fp - wanted.fp) <= step.slack,
                   "at %a", step.threshold);
    }
}

TEST(sketches_bound_their_error_and_keep_thresholds_exact) {
    static Drawn sample;
    size_t inexact = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        Tally tally;
        Evaluation evaluation;
        draw(&sample, round % KINDS);
        sample.count = MIN(sample.count, 800);
        sample.bins = round % 7 ? sample.bins : sample.count;
        count(&tally, &sample, 0, sample.count);
        evaluation = evaluation_build(&tally, &SETTINGS);
        const Ranking *const ranking = result_ranking(&evaluation.all);
        check_against_definitions(&sample, ranking);
        CHECK(sample.bins < sample.count ||
              ranking->auc_error + ranking->average_precision_error == 0);
        inexact += ranking->auc_error > 0;
        evaluation_free(&evaluation);
        tally_free(&tally);
    }
    CHECK(inexact > ROUNDS / 2);
}

static void check_same_cells(const Stream *a, const Stream *b) {
    const Knots ours = stream_knots(a, false, nullptr), theirs = stream_knots(b, false, nullptr);
    CHECK(ours.count == theirs.count &&
          memcmp(ours.items, theirs.items, ours.count * sizeof(Knot)) == 0);
    release(ours.items);
    release(theirs.items);
}

static const Stream *stream_named(Tally *tally, const char *truth) {
    const Id row =
        tally_row(tally, EMPTY_ID, dictionary_find(&tally->vocabulary.labels, text_of(truth)));
    return scores_stream(&tally->scores, stream_of(row, true));
}

/* Only the splits may differ, and they too must be true. */
static void check_same(const Drawn *sample, Tally *a, Tally *b) {
    Evaluation x, y;
    tally_settle(b);
    x = evaluation_build(a, &SETTINGS);
    y = evaluation_build(b, &SETTINGS);
    const Ranking *const p = result_ranking(&x.all), *const q = result_ranking(&y.all);
    check_same_cells(stream_named(a, "0"), stream_named(b, "0"));
    check_same_cells(stream_named(a, "1"), stream_named(b, "1"));
    if (sample->count < 800)
        check_against_definitions(sample, q);
    for (size_t i = 0; i < SUM_COUNT; i++)
        CHECK(fabs(ranking_span(p, i, i) - ranking_span(q, i, i)) <=
              1e-12 * (1 + ranking_span(p, i, i)));
    evaluation_free(&x);
    evaluation_free(&y);
}

static void shuffle(Drawn *sample) {
    for (size_t i = 1; i < sample->count; i++) {
        const size_t j = random_below(i + 1);
        const Id truth = sample->truths[i];
        const double score = sample->scores[i];
        sample->truths[i] = sample->truths[j];
        sample->scores[i] = sample->scores[j];
        sample->truths[j] = truth;
        sample->scores[j] = score;
    }
}

static void save_and_load(const Tally *tally, Loader *loader) {
    Buffer saved = {};
    saved_write(&saved, tally, nullptr, nullptr);
    for (Text rest = buffer_text(&saved); rest.size;)
        CHECK(!loader_add(loader, text_cut(&rest, '\n')));
    buffer_free(&saved);
}

TEST(sketches_do_not_depend_on_order_splits_or_kernel) {
    static Drawn sample;
    for (size_t round = 0; round < ROUNDS; round++) {
        Tally whole, merged, part;
        Loader loader;
        draw(&sample, round % KINDS);
        kernel_choose("portable");
        count(&whole, &sample, 0, sample.count);
        kernel_choose(nullptr);
        shuffle(&sample);
        start(&merged, sample.bins);
        loader_init(&loader);
        for (size_t first = 0, end; first < sample.count; first = end) {
            end = first + 1 + random_below(sample.count - first);
            count(&part, &sample, first, end);
            tally_merge(&merged, &part);
            save_and_load(&part, &loader);
            tally_free(&part);
        }
        CHECK(!loader_check(&loader));
        check_same(&sample, &whole, &merged);
        check_same(&sample, &whole, &loader.tally);
        tally_free(&whole);
        tally_free(&merged);
        loader_free(&loader);
    }
}
