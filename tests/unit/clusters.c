/* Simulates how often the intervals of sets and spans hold the truth. Samples are drawn from a
 * finite population, whose own figures are that truth. TRIALS=1000 makes a real round. */
#include "check.h"
#include "metric/build.h"
#include "metric/query.h"
#include "rates.h"

enum { MOST_ITEMS = 8, SIDES = 3, QUICK_TRIALS = 4 };

typedef struct {
    const char *name;
    TaskId task;
    size_t classes, cases, population;
    double skew; /* the higher, the rarer the later classes */
    double hard; /* the share of cases in which most items go wrong together */
} World;

static const World WORLDS[] = {
    {"sets_few", TASK_SETS, 4, 50, 5000, 1, 0.2},
    {"spans_few", TASK_SPANS, 4, 50, 5000, 1, 0.2},
    {"sets_good", TASK_SETS, 4, 50, 5000, 1, 0.03},
    {"spans_good", TASK_SPANS, 4, 50, 5000, 1, 0.03},
    {"spans_tiny", TASK_SPANS, 2, 15, 5000, 1, 0.2},
    {"sets", TASK_SETS, 10, 400, 20000, 2, 0.2},
    {"spans", TASK_SPANS, 4, 400, 20000, 2, 0.2},
    {"sets_tail", TASK_SETS, 60, 2000, 50000, 3, 0.2},
    {"sets_partial", TASK_SETS, 60, 50000, 200000, 3, 0.2},
    {"spans_partial", TASK_SPANS, 12, 50000, 200000, 3, 0.2},
};

static const char *const NAMES[] = {"micro_f1", "accuracy",   "macro_f1",     "recall:1",
                                    "f1:0",     "samples_f1", "hamming_loss", "wrong_edges"};

static const MetricOptions OPTIONS = {
    .threshold = NAN, .fp_cost = NAN, .fn_cost = NAN, .beta = 1, .confidence = 0.95};

typedef struct {
    uint32_t starts[SIDES][2];
    Id ids[SIDES][MOST_ITEMS];
    Sentence sentence;
} Drawn;

static Id draw_label(const World *world) {
    return 1 + (Id)(pow(random_share(), world->skew) * (double)world->classes);
}

/* A set holds a label once, and a sentence has an id on every side of every stretch. */
static void put(const World *world, Drawn *drawn, size_t side, Id id) {
    for (size_t i = 0; world->task == TASK_SETS && i < drawn->starts[side][1]; i++)
        id = drawn->ids[side][i] == id ? EMPTY_ID : id;
    if (id != EMPTY_ID || world->task != TASK_SETS)
        drawn->ids[side][drawn->starts[side][1]++] = id;
}

static Drawn draw_case(const World *world) {
    Drawn drawn = {};
    const double risk = random_share() < world->hard ? 0.7 : world->hard / 5;
    uint32_t wrong[SIDES] = {};
    const size_t items = random_below(MOST_ITEMS);
    for (size_t i = 0; i < items; i++) {
        Id ids[SIDES] = {draw_label(world)};
        for (size_t side = 1; side < SIDES; side++) {
            ids[side] = random_share() >= risk ? ids[0]
                        : random_below(2)      ? draw_label(world)
                                               : EMPTY_ID;
            wrong[side] += ids[side] != ids[0];
        }
        drawn.sentence.wrong_edges += ids[1] == EMPTY_ID && random_below(2);
        for (size_t side = 0; side < SIDES; side++)
            put(world, &drawn, side, ids[side]);
    }
    drawn.sentence.tokens = (uint32_t)(1 + 2 * items + random_below(20));
    drawn.sentence.right_tokens = drawn.sentence.tokens - 2 * wrong[1];
    drawn.sentence.rival_right_tokens = drawn.sentence.tokens - 2 * wrong[2];
    return drawn;
}

static void count(Tally *tally, const World *world, const Drawn *population, bool all) {
    tally_init(tally, (TallySetup){.versus = true, .threshold = NAN, .bins = DEFAULT_BINS});
    tally_admit(tally, world->task);
    for (size_t i = 0; i < world->classes; i++) {
        char name[24];
        snprintf(name, sizeof name, "%zu", i);
        dictionary_intern(&tally->vocabulary.labels, text_of(name));
    }
    static const IdField FIELDS[SIDES] = {IDS_TRUTH, IDS_PRED, IDS_VERSUS};
    for (size_t i = 0; i < (all ? world->population : world->cases); i++) {
        const Drawn *const drawn = &population[all ? i : random_below(world->population)];
        Batch batch = {FATE_RECORD, 1, 1,
                       .sentences = world->task == TASK_SPANS ? &drawn->sentence : nullptr};
        for (size_t side = 0; side < SIDES; side++)
            batch.lists[FIELDS[side]] = (Lists){drawn->starts[side], drawn->ids[side]};
        tally_add(tally, &batch);
    }
    tally_settle(tally);
}

/* Each name has its own interval, and that of its paired difference. */
enum { QUERIES = 2 * COUNT_OF(NAMES) };

static Query query_at(size_t index) {
    Query query = query_named(NAMES[index / 2]);
    query.subject = index % 2 ? SUBJECT_DELTA : SUBJECT_OURS;
    return query;
}

static void simulate(const World *world, size_t trials) {
    Drawn *const population = allocate(world->population, sizeof *population);
    for (size_t i = 0; i < world->population; i++)
        population[i] = draw_case(world);
    double truths[QUERIES] = {};
    Rate covered[QUERIES] = {{}};
    for (size_t trial = 0; trial <= trials; trial++) {
        Tally tally;
        count(&tally, world, population, trial == 0);
        Evaluation evaluation = evaluation_build(&tally, &OPTIONS);
        CHECK(!trial ||
              evaluation.all.is_sample_partial == (strstr(world->name, "partial") != nullptr));
        for (size_t i = 0; i < QUERIES; i++) {
            const Query query = query_at(i);
            if (trial == 0) {
                const double share = (double)world->cases / (double)world->population;
                truths[i] = query_value(&query, &evaluation.all) *
                            (query.metric->unit == UNIT_COUNT ? share : 1);
            } else if (!isnan(truths[i])) {
                const ValueRange ends = query_interval(&query, &evaluation.all);
                rate_note(&covered[i], !isnan(ends.low),
                          ends.low <= truths[i] && truths[i] <= ends.high);
            }
        }
        evaluation_free(&evaluation);
        tally_free(&tally);
    }
    printf("%-13s", world->name);
    for (size_t i = 0; i < QUERIES; i++)
        if (!isnan(truths[i]))
            rate_check(i % 2 ? "delta" : NAMES[i / 2], covered[i], 0.92, 1);
    putchar('\n');
    release(population);
}

/* WORLD picks one. */
TEST(coverage_of_sets_and_spans) {
    const char *const only = getenv("WORLD");
    for (size_t i = 0; i < COUNT_OF(WORLDS); i++)
        if (only ? strcmp(only, WORLDS[i].name) == 0 : getenv("TRIALS") || i < 2)
            simulate(&WORLDS[i], trials_or(QUICK_TRIALS));
}
