/* What windows do to save room and time must change no result. */
#include "check.h"
#include "count/packed.h"
#include "count/resort.h"
#include "metric/ranking.h"

enum { SHAPES = 5, MOST = 20000 };

static double draw(size_t shape) {
    static const double ODD[] = {0.0, -0.0, INFINITY, -INFINITY, 1e300, 5e-324, -1, 0.1};
    const double shapes[SHAPES] = {random_share(), (double)random_below(1000000) / 1e6,
                                   ((double)random_below(2000) - 1000) / 100,
                                   ODD[random_below(COUNT_OF(ODD))], 0.5};
    return shapes[shape];
}

static void check_same(const Stream *a, const Stream *b) {
    const Knots ours = stream_knots(a, false, nullptr), theirs = stream_knots(b, false, nullptr);
    CHECK(ours.count == theirs.count);
    CHECK(!ours.count || memcmp(ours.items, theirs.items, ours.count * sizeof(Knot)) == 0);
    const Sums x = stream_sums(a, NAN), y = stream_sums(b, NAN);
    for (size_t i = 0; i < SUM_COUNT; i++)
        CHECK(is_near(sum_value(x.of[i]), sum_value(y.of[i]), 1e-12));
    release(ours.items);
    release(theirs.items);
}

TEST(windows_packing_loses_nothing) {
    for (size_t round = 0; round < 40; round++) {
        Scores plain = {{NAN, round % 2 ? 512 : 131072}}, lent = {plain.setup};
        for (Id shape = 0; shape < SHAPES; shape++)
            for (size_t left = 1 + random_below(round % 4 < 2 ? 200 : MOST); left; left--)
                stream_add_weighted(scores_stream(&plain, 2 * shape), &plain.setup, draw(shape),
                                    round % 3 ? 1 : (double)(1 + random_below(40)) / 4);
        scores_settle(&plain);
        Bits bits = {};
        packed_put(&bits, &plain);
        bits_trim(&bits);
        BitReader reader = {bits.words.items};
        packed_lend(&reader, &lent);
        CHECK(reader.at == bits.size && lent.streams.count == plain.streams.count);
        for (size_t id = 0; id < lent.streams.count; id++) {
            CHECK(stream_weight(&lent.streams.items[id]) ==
                  stream_weight(&plain.streams.items[id]));
            packed_open(&lent.streams.items[id], lent.setup);
            check_same(&lent.streams.items[id], &plain.streams.items[id]);
        }
        scores_clear(&plain);
        scores_clear(&lent);
        release(bits.words.items);
    }
}

TEST(windows_resorting_keeps_the_scores) {
    static double all[10 * MOST];
    for (size_t shape = 0; shape < SHAPES; shape++) {
        Resorter resorter = {};
        for (size_t i = 0; i < COUNT_OF(all); i++)
            all[i] = draw(shape);
        for (size_t first = 0; first < COUNT_OF(all) - MOST; first += random_below(3000)) {
            Scores plain = {{NAN, 131072}}, sorted = plain;
            const size_t count = 1 + random_below(4000);
            stream_add(scores_stream(&plain, 0), plain.setup, all + first, nullptr, count);
            stream_add(scores_stream(&sorted, 0), plain.setup, all + first, nullptr, count);
            resorter_sort(&resorter, &sorted);
            check_same(sorted.streams.items, plain.streams.items);
            scores_clear(&plain);
            scores_clear(&sorted);
        }
        resorter_free(&resorter);
    }
}

/* A sketch within its budget is exact too, but takes the general walk. */
TEST(windows_exact_walk_equals_the_general_one) {
    const StreamSetup setup = {NAN, 131072};
    for (size_t shape = 0; shape < SHAPES; shape++) {
        Stream streams[2] = {};
        for (size_t i = 0; i < 3000; i++)
            stream_add_one(&streams[i % 3 == 0], &setup, draw(shape));
        const RankingPart parts[] = {{&streams[0], false}, {&streams[1], true}};
        const Ranking fast = ranking_build(parts, 2, (RankingSetup){setup, true, true, NAN});
        streams[0].sketch = sketch_new(setup.bins, nullptr, nullptr, 0);
        stream_settle(&streams[0], setup);
        const Ranking general = ranking_build(parts, 2, (RankingSetup){setup, true, true, NAN});
        CHECK(fast.auc == general.auc && fast.average_precision == general.average_precision);
        CHECK(fast.steps.count == general.steps.count);
        CHECK(memcmp(fast.steps.items, general.steps.items,
                     fast.steps.count * sizeof(CurvePoint)) == 0);
        release(fast.steps.items);
        release(general.steps.items);
        stream_free(&streams[0]);
        stream_free(&streams[1]);
    }
}
