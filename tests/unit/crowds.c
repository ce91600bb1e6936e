/* A seeded search for the input on which rankings are furthest off, at the usual budget. Each round
 * draws a recipe, or changes the worst so far. CROWD_ROUNDS lengthens it, and prints the worst. */
#include "check.h"
#include "count/tally.h"
#include "metric/ranking.h"

enum { COUNT = 700000, MOST_SHARDS = 8, USUAL_ROUNDS = 10 };

typedef enum { SHUFFLED, RISING, FALLING, CROWD_LAST, CROWD_FIRST, INWARD, ORDERS } Order;

/* Each is a place in its table of choices. */
enum { POSITIVES, GAP, CROWDED, CROWDS, WIDTH, CENTRE, INNER_GAP, ORDER, SHARDS, MARGINS, TRAITS };

static const struct {
    const char *name;
    size_t count;
    double choices[8];
} RECIPE[TRAITS] = {
    {"positives", 6, {1e-4, 1e-3, 0.02, 0.2, 0.5, 0.95}},
    {"gap", 4, {0, 1, 2.5, 5}},
    {"crowded", 5, {0.002, 0.05, 0.3, 0.6, 0.97}},
    {"crowds", 5, {1, 3, 100, 3000, 20000}},
    {"width", 5, {0, 1e-13, 1e-9, 1e-6, 1e-4}},
    {"centre", 4, {-3, 0, 2, 5}},
    {"gap in crowds", 4, {-20, 0, 2, 20}},
    {"order", ORDERS, {0, 1, 2, 3, 4, 5}},
    {"shards", 3, {1, 2, MOST_SHARDS}},
    {"margins", 2, {0, 1}},
};

typedef struct {
    size_t chosen[TRAITS];
} Recipe;

static double trait(Recipe recipe, size_t which) {
    return RECIPE[which].choices[recipe.chosen[which]];
}

static double bell(void) {
    return sqrt(-2 * log(1 - random_share())) * cos(2 * M_PI * random_share());
}

static double scores[COUNT];
static bool positives[COUNT];
static Keyed places[COUNT];

/* Leaves the order of arrival in `places`. */
static void draw(Recipe recipe) {
    for (size_t i = 0; i < COUNT; i++) {
        const bool positive = positives[i] = i < 2 ? i : random_share() < trait(recipe, POSITIVES);
        const bool crowded = random_share() < trait(recipe, CROWDED);
        const double crowds = trait(recipe, CROWDS);
        const double crowd = floor(crowds * pow(random_share(), positive ? 0.7 : 1)) / crowds;
        const double z = crowded ? trait(recipe, CENTRE) + 0.37 + 2 * crowd
                                 : bell() + trait(recipe, GAP) * positive;
        const double inside =
            crowded * trait(recipe, WIDTH) * (bell() + trait(recipe, INNER_GAP) * positive);
        scores[i] = (trait(recipe, MARGINS) > 0 ? z : 1 / (1 + exp(-z))) + inside;
        const double keys[ORDERS] = {0,       scores[i], -scores[i],
                                     crowded, !crowded,  crowded ? -fabs(inside) : -1};
        places[i] = (Keyed){key_of(keys[recipe.chosen[ORDER]]), (double)i};
    }
    sort_keyed(places, COUNT);
}

static Ranking rank_in_shards(size_t shards) {
    const StreamSetup setup = {NAN, DEFAULT_BINS};
    Stream streams[2 * MOST_SHARDS] = {};
    RankingPart parts[2 * MOST_SHARDS];
    for (size_t at = 0; at < COUNT; at++) {
        const size_t i = (size_t)places[at].value;
        stream_add_one(&streams[at * shards / COUNT * 2 + positives[i]], &setup, scores[i]);
    }
    for (size_t i = 0; i < 2 * shards; i++) {
        stream_settle(&streams[i], setup);
        parts[i] = (RankingPart){&streams[i], i % 2};
    }
    const Ranking ranking =
        ranking_build(parts, 2 * shards, (RankingSetup){setup, true, true, NAN});
    for (size_t i = 0; i < 2 * shards; i++)
        stream_free(&streams[i]);
    return ranking;
}

/* By the definitions. On the way it checks the counts at each of the thresholds of `got`. */
static Ranking rank_exactly(const Ranking *got) {
    double all[2] = {}, caught[2] = {};
    for (size_t i = 0; i < COUNT; i++) {
        places[i] = (Keyed){~key_of(scores[i]), positives[i]};
        all[positives[i]]++;
    }
    sort_keyed(places, COUNT);
    Ranking exact = {};
    const CurvePoint *step = got->steps.items, *const end = step + got->steps.count;
    for (size_t i = 0, next = 0; i < COUNT; i = next) {
        for (; step < end && step->threshold > number_of(~places[i].key); step++)
            CHECK(fabs(step->tp - caught[1]) <= step->slack &&
                  fabs(step->fp - caught[0]) <= step->slack);
        double tied[2] = {};
        for (; next < COUNT && places[next].key == places[i].key; next++)
            tied[places[next].value > 0]++;
        exact.auc += tied[0] * (caught[1] + tied[1] / 2) / (all[0] * all[1]);
        caught[0] += tied[0];
        caught[1] += tied[1];
        exact.average_precision += tied[1] * caught[1] / (caught[0] + caught[1]) / all[1];
        exact.ks = fmax(exact.ks, fabs(caught[1] / all[1] - caught[0] / all[0]));
    }
    return exact;
}

static void describe(char *text, size_t size, Recipe recipe) {
    for (size_t i = 0, at = 0; i < TRAITS; i++)
        at += (size_t)snprintf(text + at, size - at, "%s %g; ", RECIPE[i].name, trait(recipe, i));
}

TEST(crowds_leave_rankings_within_their_promise) {
    const char *const given = getenv("CROWD_ROUNDS");
    Recipe worst = {};
    double worst_error = 0, widest = 0;
    char text[400];
    for (long round = 0; round < (given ? strtol(given, nullptr, 10) : USUAL_ROUNDS); round++) {
        Recipe recipe = worst;
        for (size_t i = 0; i < TRAITS; i++)
            if (round % 2 == 0 || random_below(4) == 0)
                recipe.chosen[i] = random_below(RECIPE[i].count);
        draw(recipe);
        const Ranking got = rank_in_shards((size_t)trait(recipe, SHARDS)),
                      exact = rank_exactly(&got);
        const double auc = fabs(got.auc - exact.auc),
                     precision = fabs(got.average_precision - exact.average_precision);
        const double error = fmax(auc, precision),
                     bound = fmax(got.auc_error, got.average_precision_error);
        describe(text, sizeof text, recipe);
        CHECK_THAT(auc <= got.auc_error + 1e-10 &&
                       precision <= got.average_precision_error + 1e-10 &&
                       fabs(got.ks - exact.ks) <= got.ks_error + 1e-10 && got.ks_error < 1e-3 &&
                       error <= 1e-4 && bound < 1e-3,
                   "AUC off by %g of %g, precision by %g of %g, ks within %g: %s", auc,
                   got.auc_error, precision, got.average_precision_error, got.ks_error, text);
        worst = error > worst_error ? recipe : worst;
        worst_error = fmax(error, worst_error);
        widest = fmax(bound, widest);
        release(got.steps.items);
    }
    describe(text, sizeof text, worst);
    if (given)
        printf("widest bound %g; worst error %g: %s\n", widest, worst_error, text);
    CHECK(worst_error > 0);
}
