/* Simulates how often intervals hold the truth, and how often equal models are called different.
 * The suite's round is too short to see any but gross faults: TRIALS=2000 makes a real one. */
#include "check.h"
#include "metric/across.h"
#include "metric/estimate.h"
#include "metric/precision.h"
#include "metric/statistics.h"
#include "rates.h"

#include <string.h>

typedef struct {
    const char *name;
    size_t classes, records;
    double skew;     /* class k is as common as k to the minus this */
    double accuracy; /* the chance of knowing the answer; otherwise it is guessed */
    bool is_ample;   /* 30 records or more in each class, so intervals must not be too wide */
} World;

static const World WORLDS[] = {
    {"two", 2, 50, 0, 0.7},
    {"two_skewed", 2, 50, 3, 0.8},
    {"two_good", 2, 50, 0, 0.96},
    {"four", 4, 50, 1.5, 0.7},
    {"ten", 10, 50, 0, 0.7},
    {"tail", 30, 300, 1.2, 0.7},
    {"long_tail", 300, 5000, 1.1, 0.7},
    {"two_ample", 2, 70, 0, 0.6, true},
    {"good_ample", 3, 110, 0, 0.88, true},
    {"twenty_ample", 20, 700, 0, 0.85, true},
    {"five_ample", 5, 180, 0, 0.7, true},
    {"many_ample", 210, 7000, 0, 0.7, true},
};

static const char *const NAMES[] = {
    "macro_f1",        "mcc",     "f1", "weighted_f1", "balanced_accuracy", "macro_precision",
    "kappa_quadratic", "accuracy"};

enum { QUICK_TRIALS = 6, QUICK_CLASSES = 5, QUICK_NAMES = 2, MOST_CLASSES = 300 };

static const MetricOptions OPTIONS = {.fp_cost = NAN, .beta = 1, .confidence = 0.95};

static ResultContext context_for(TaskId task) {
    return (ResultContext){&TASKS[task],
                           &OPTIONS,
                           {.has_positive = true, .is_ordered = true},
                           .z = normal_quantile(0.95)};
}

static Result result_of(const ResultContext *context, size_t classes, Cells cells) {
    Result result = {context, .entries = allocate(classes, sizeof(ClassCounts)), .count = classes,
                     .positive = classes - 1, .matrix = matrix_of(cells)};
    const Cell *cell;
    for (CellWalk walk = {}; (cell = matrix_next(result.matrix, &walk));) {
        const bool right = cell->row == cell->column;
        result.records += cell->weight;
        result.entries[cell->row].support += cell->weight;
        result.entries[cell->row].tp += right ? cell->weight : 0;
        result.entries[cell->row].fn += right ? 0 : cell->weight;
        result.entries[cell->column].fp += right ? 0 : cell->weight;
    }
    for (Id i = 0; i < classes; i++)
        result.entries[i].class = i;
    return result;
}

typedef struct {
    const World *world;
    ResultContext context;
    double shares[MOST_CLASSES], reached[MOST_CLASSES];
} Population;

static Population population_of(const World *world) {
    Population population = {world, context_for(TASK_LABELS)};
    double total = 0, reached = 0;
    for (size_t i = 0; i < world->classes; i++)
        total += population.shares[i] = pow((double)i + 1, -world->skew);
    for (size_t i = 0; i < world->classes; i++)
        population.reached[i] = reached += population.shares[i] /= total;
    return population;
}

static Id draw_class(const Population *population) {
    const double level = random_share();
    Id class = 0;
    while (class + 1 < population->world->classes && population->reached[class] < level)
        class++;
    return class;
}

static Id draw_answer(const Population *population, Id truth) {
    return random_share() < population->world->accuracy ? truth : draw_class(population);
}

static Result truth_of(const Population *population) {
    const World *const world = population->world;
    Cells cells = {};
    for (Id i = 0; i < world->classes; i++)
        for (Id j = 0; j < world->classes; j++)
            cells_add(&cells, (Cell){i, j,
                                     population->shares[i] *
                                         ((i == j) * world->accuracy +
                                          (1 - world->accuracy) * population->shares[j])});
    return result_of(&population->context, world->classes, cells);
}

static void add_joint(Result *result, JointCell cell) {
    for (size_t i = 0; result->count <= 30 && i < result->joint.count; i++)
        if (memcmp(&result->joint.items[i], &cell, offsetof(JointCell, weight)) == 0) {
            result->joint.items[i].weight++;
            return;
        }
    APPEND(result->joint) = cell;
}

/* Two equally good models. Paired ones often share their answer. */
static void draw_models(const Population *population, bool paired, Result models[2]) {
    const size_t classes = population->world->classes;
    Cells ours = {}, rival = {};
    Result pairs = {.count = classes};
    for (size_t i = 0; i < population->world->records; i++) {
        const Id truth = draw_class(population), pred = draw_answer(population, truth);
        const Id rival_truth = paired ? truth : draw_class(population);
        const Id rival_pred =
            paired && random_below(2) ? pred : draw_answer(population, rival_truth);
        cells_add(&ours, (Cell){truth, pred, 1});
        cells_add(&rival, (Cell){rival_truth, rival_pred, 1});
        if (paired)
            add_joint(&pairs, (JointCell){truth, pred, rival_truth, rival_pred, 1});
    }
    models[0] = result_of(&population->context, classes, ours);
    models[1] = result_of(&population->context, classes, rival);
    models[0].joint = pairs.joint;
}

static void simulate(const Population *population, const char *name) {
    const Query query = query_named(name);
    Result whole = truth_of(population);
    const double truth = query_value(&query, &whole);
    result_free(&whole);
    Rate covered = {}, different[2] = {{}};
    for (size_t trial = 0; trial < trials_or(QUICK_TRIALS); trial++) {
        Result models[2];
        draw_models(population, trial % 2, models);
        const ValueRange interval = query_interval(&query, &models[0]);
        rate_note(&covered, !isnan(interval.low), interval.low <= truth && truth <= interval.high);
        const Estimate delta = estimate_delta(&query, measure_target(&query, &models[0]),
                                              measure_target(&query, &models[1]), 0);
        rate_note(&different[trial % 2], !isnan(delta.p), delta.p < 0.05);
        result_free(&models[0]);
        result_free(&models[1]);
    }
    printf("%-11s %-18s", population->world->name, name);
    rate_check("covered", covered, 0.92, population->world->is_ample ? 0.98 : 1);
    rate_check("different unpaired", different[0], 0, 0.06);
    rate_check("paired", different[1], 0, 0.06);
    putchar('\n');
}

/* WORLD picks one. */
TEST(coverage_of_the_matrix) {
    const bool quick = !getenv("TRIALS");
    const char *const only = getenv("WORLD");
    for (const World *world = WORLDS; world < WORLDS + COUNT_OF(WORLDS); world++) {
        if (only ? strcmp(only, world->name) != 0 : quick && world->classes > QUICK_CLASSES)
            continue;
        const Population population = population_of(world);
        for (size_t i = 0; i < (quick ? QUICK_NAMES : COUNT_OF(NAMES)); i++)
            simulate(&population, NAMES[i]);
    }
}

/* From the highest score down. Scores are exponential, and the positives' are `lift` times as
 * large. */
static Ranking draw_ranking(size_t records, double prevalence, double lift) {
    Keyed *const scores = allocate(records, sizeof *scores);
    for (size_t i = 0; i < records; i++) {
        const bool positive = random_share() < prevalence;
        scores[i] = (Keyed){key_of(log1p(-random_share()) * (positive ? lift : 1)), positive};
    }
    sort_keyed(scores, records);
    Ranking ranking = {};
    CurvePoint step = {};
    for (size_t i = 0; i < records; i++) {
        step.tp += scores[i].value;
        step.fp += 1 - scores[i].value;
        ranking.average_precision += scores[i].value * step.tp / (step.tp + step.fp);
        APPEND(ranking.steps) = step;
    }
    ranking.average_precision /= step.tp;
    ranking.average_precision_variance =
        precision_variance(ranking.steps, ranking.average_precision);
    ranking.operating = step;
    release(ranking.steps.items);
    release(scores);
    return ranking;
}

static double true_average_precision(double prevalence, double lift) {
    double total = 0;
    for (int i = 0; i < 1000; i++) {
        const double recall = (i + 0.5) / 1000;
        total += prevalence * recall / (prevalence * recall + (1 - prevalence) * pow(recall, lift));
    }
    return total / 1000;
}

TEST(coverage_of_average_precision) {
    static const struct {
        size_t records;
        double prevalence, lift;
    } CASES[] = {{50, 0.5, 3}, {50, 0.5, 30}, {50, 0.1, 5},   {50, 0.2, 1.2},
                 {70, 0.5, 3}, {400, 0.1, 5}, {400, 0.1, 1.2}};
    const ResultContext context = context_for(TASK_SCORES);
    const Query query = query_named("average_precision");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const double truth = true_average_precision(CASES[i].prevalence, CASES[i].lift);
        Rate covered = {};
        for (size_t trial = 0; trial < trials_or(100); trial++) {
            Ranking ranking = draw_ranking(CASES[i].records, CASES[i].prevalence, CASES[i].lift);
            ClassCounts entry = {.support = ranking.operating.tp, .ranking = &ranking};
            const Result result = {&context, .records = (double)CASES[i].records, .entries = &entry,
                                   .count = 1};
            const ValueRange interval = query_interval(&query, &result);
            rate_note(&covered, !isnan(interval.low),
                      interval.low <= truth && truth <= interval.high);
        }
        printf("%zu records, prevalence %g, lift %g", CASES[i].records, CASES[i].prevalence,
               CASES[i].lift);
        rate_check("covered", covered, 0.92, CASES[i].records > 50 ? 0.98 : 1);
        putchar('\n');
    }
}

/* Scores are exponential, so the positives have a long tail among the negatives. */
static void draw_scores(Stream *stream, size_t count, double mean) {
    const StreamSetup setup = {NAN, 1024};
    for (size_t i = 0; i < count; i++)
        stream_add_one(stream, &setup, -log1p(-random_share()) * mean);
    stream_settle(stream, setup);
}

/* An AUC of 0.8 on ten positives or fewer is covered only about 88% of the time. */
TEST(coverage_of_roc_auc) {
    static const struct {
        size_t positives, negatives;
        double auc;
    } CASES[] = {{25, 25, 0.8}, {25, 25, 0.9}, {25, 25, 0.97},  {15, 35, 0.9},  {10, 40, 0.9},
                 {5, 45, 0.9},  {5, 45, 0.97}, {10, 200, 0.97}, {20, 200, 0.9}, {50, 200, 0.97}};
    const ResultContext context = context_for(TASK_SCORES);
    const Query query = query_named("roc_auc");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const double auc = CASES[i].auc;
        Rate covered = {};
        for (size_t trial = 0; trial < trials_or(40); trial++) {
            Stream sides[2] = {{}};
            draw_scores(&sides[0], CASES[i].negatives, 1);
            draw_scores(&sides[1], CASES[i].positives, auc / (1 - auc));
            Ranking ranking = ranking_build((RankingPart[]){{&sides[0]}, {&sides[1], true}}, 2,
                                            (RankingSetup){{NAN, 1024}, true, .threshold = NAN});
            ClassCounts entry = {.support = (double)CASES[i].positives, .ranking = &ranking};
            const Result result = {&context, .records = entry.support + (double)CASES[i].negatives,
                                   .entries = &entry, .count = 1};
            const ValueRange interval = query_interval(&query, &result);
            rate_note(&covered, true, interval.low <= auc && auc <= interval.high);
            stream_free(&sides[0]);
            stream_free(&sides[1]);
        }
        printf("%zu and %zu records, AUC %g", CASES[i].positives, CASES[i].negatives, auc);
        rate_check("covered", covered, 0.92, 1);
        putchar('\n');
    }
}

TEST(coverage_of_the_weakest_group) {
    enum { GROUPS = 20 };
    const ResultContext context = context_for(TASK_LABELS);
    for (size_t largest = 3; largest <= 300; largest *= 10) {
        Rate named = {};
        for (size_t trial = 0; trial < trials_or(100); trial++) {
            ClassCounts entries[GROUPS] = {{}};
            Result groups[GROUPS];
            for (size_t i = 0; i < GROUPS; i++) {
                const size_t records = 1 + random_below(largest);
                for (size_t record = 0; record < records; record++)
                    entries[i].fn += random_share() < 0.2;
                groups[i] = (Result){&context, .records = (double)records, .entries = &entries[i],
                                     .count = 1};
            }
            rate_note(&named, true, across_weakest(groups, GROUPS).group);
        }
        printf("groups of up to %zu", largest);
        rate_check("named", named, 0, 0.06);
        putchar('\n');
    }
}
