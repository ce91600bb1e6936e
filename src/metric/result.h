/* Result: the counts by class of one group of records, or of all. Metrics and views need
 * nothing else, so a Result may come from anywhere. */
#ifndef CMX_METRIC_RESULT_H
#define CMX_METRIC_RESULT_H

#include "count/case_sample.h"
#include "detect/task.h"
#include "metric/classes.h"
#include "metric/matrix.h"
#include "metric/options.h"
#include "metric/ranking.h"

typedef enum {
    THRESHOLD_NONE,
    THRESHOLD_GIVEN,
    THRESHOLD_MOVED, /* to the edge of a merged cell */
    THRESHOLD_PROBABILITIES,
    THRESHOLD_MARGINS,
    THRESHOLD_BEST,
} ThresholdReason;

/* How a cell's cost differs from the usual 1 for an error and 0 otherwise. */
typedef struct {
    Id truth, pred;
    double extra;
} ExtraCost;

/* How the records of a rival were matched with ours. */
typedef enum { RIVAL_UNPAIRED, RIVAL_IN_COLUMN, RIVAL_BY_LINE, RIVAL_BY_ID } RivalPairing;

/* What results about the same input have in common. */
typedef struct {
    const Task *task;
    const MetricOptions *options;
    Classes classes;
    LIST(ExtraCost) extra_costs;
    double z;                 /* for intervals; NaN if the weights allow none */
    double counted_threshold; /* at which the counts are exact, or NaN */
    ThresholdReason reason;   /* for the threshold */
    size_t examples_wanted;   /* for each cell */
    bool is_grouped, has_versus, is_weighted, is_fractional, is_partial;
    bool has_late_truths;
    bool is_column;   /* it is the model of --versus */
    bool lacks_truth; /* the input has no such field */
    bool is_vouched, score_by_name, has_logits;
    bool has_chosen_bins, has_lost_bins; /* by the user, and for want of memory */
    bool has_slack_in_groups;            /* at some step of their curves */
    bool lacks_swaps; /* the matrix of sets has only its diagonal, since the rest was too large */
    Pair *items[2]; /* the true and predicted classes in the samples: ours, and a paired rival's */
    RivalPairing pairing;
    bool has_lost_pairs;         /* --against had records, but they did not match ours */
    const struct Result *groups; /* those that have records */
    size_t group_count;
    Texts keys;      /* the names of the fields of -g, whose values KEY_JOINT joins in a group */
    double key_step; /* in seconds, if the first key is a time; else 0 */
    double last_record_at; /* in Unix seconds; 0 unless the run is live */
    Arena arena;           /* the names of groups, and the examples */
} ResultContext;

/* A sampled input line. Those with the lowest priorities are a fair sample again. */
typedef struct {
    Id truth, pred; /* entries */
    uint64_t priority, line;
    const char *file;
    Text text;
    Id rival_pred; /* among the fixed and the broken: an entry of the rival */
} CellExample;

/* How often a label was predicted, whether or not there was a truth. */
typedef struct {
    const Label *label;
    double weight;
} Predicted;

typedef struct {
    double tp, fp, fn, tn;
} Outcomes;

typedef struct {
    Id class;
    bool excluded;
    bool is_declared; /* for sets, where it is averaged even if it never occurs */
    double support;
    double tp, fp, fn; /* NaN for scores with no threshold */
    Ranking *ranking;  /* or null */
} ClassCounts;

constexpr size_t NO_ENTRY = SIZE_MAX;

/* Paired records with the same outcome. A result's `count` stands for no prediction. For sets
 * and spans they are single labels and spans, and it also stands for no truth. */
typedef struct {
    Id truth, pred;             /* entries of ours */
    Id rival_truth, rival_pred; /* and of the rival */
    double weight;
} JointCell;

/* What sets and spans add. Each sum is over the cases, by weight. */
typedef struct {
    double right;                          /* exact sets, or tokens with the right tag */
    double precision, recall, f1, jaccard; /* of each set */
    double unpredicted, untrue, empty; /* sets whose precision, recall, or f1 and jaccard are 0/0 */
    double wrong_labels;
    double sentences, wrong_edges;
} CaseSums;

/* A set or a sentence that a bootstrap may draw. */
typedef struct {
    double weight;
    uint32_t first_item, item_count; /* among the context's */
    Sentence sentence;
} SampledCase;

typedef struct Result Result;
struct Result {
    const ResultContext *context;
    Text group; /* as it is shown */
    double records, missing, bad, ignored;
    double pending;          /* predictions that wait for a late truth */
    double unscored;         /* the part of `missing` that had a truth */
    double columnless;       /* records whose truth has no column of --probs */
    bool has_foreign_scores; /* of records that are left out, so there are no rankings */
    bool has_raw_scores;     /* --probs that are no probabilities, so there are no rankings */
    bool is_sample_partial;  /* the cases of `sample` stand for others too */
    bool abstains;           /* below a confidence */
    double unanswered;       /* records with no predicted label */
    double threshold;        /* or NaN */
    double slack;            /* how far each count at that threshold may be off */
    double only_first, only_second, in_top_k;

    Ranking *confidence; /* of right predictions above wrong ones, or null */
    CurvePoint covered;  /* if it abstains: the threshold, and the right and wrong that reach it */

    ClassCounts *entries; /* the classes that occur or are declared, in their order */
    size_t count;
    size_t positive; /* or NO_ENTRY */

    Matrix *matrix; /* by entry; column `count` is for no prediction */
    LIST(CellExample) examples;

    /* For sets, a cell of `matrix` off the diagonal says how often its column was predicted in
     * error while its row was missed. For spans, row `count` has those that are spurious. */
    CaseSums cases;
    LIST(SampledCase) sample;
    Ranking *pooled; /* of the scores of all classes of sets, or null */

    LIST(Predicted) predicted; /* in their order; only beside a rival, or with no records */
    Result *rival;             /* on the same group, or null; it may have a context of its own */
    LIST(JointCell) joint;     /* in the order of their entries; none if unpaired */
    double auc_covariance;     /* DeLong's, with a paired rival's scores; else 0 */
    double drift;              /* from the rival, or NaN */
    double drift_error;        /* how far off merged scores may leave it */
    LIST(CellExample) fixed, broken; /* right here and wrong in the rival, and the reverse */
};

/* Gives it an empty entry for each of these classes, which may be in any order. */
void result_open(Result *result, const ResultContext *context, const Id *classes, size_t count);

size_t result_find(const Result *result, Id class);

/* The row or column of a class, which is `count` if it has no entry. */
Id result_place(const Result *result, Id class);

/* How many independent trials there were: records, or for spans sentences. */
double result_cases(const Result *result);

double result_cell(const Result *result, size_t truth, size_t pred);

/* A difference of sums of fractions, which is 0 if it misses that by a rounding. */
double result_rest(double whole, double part);

/* For NO_ENTRY, those of a class that does not occur. */
Outcomes result_outcomes(const Result *result, size_t entry);

/* The positive class's, or null. */
const Ranking *result_ranking(const Result *result);

/* Whether every score of every class is one. */
bool result_has_probabilities(const Result *result);

/* Why a result that has scores has no rankings, to follow "is undefined". Or null. */
const char *result_why_unranked(const Result *result);
const char *result_why_no_confidence(const Result *result);

/* The entry of the largest true class, or NO_ENTRY. */
size_t result_majority(const Result *result);

bool result_is_classified(const Result *result);
Text result_class_name(const Result *result, size_t entry);

/* How far each count may be off at the threshold in force, on scores or on the confidence. */
static inline double result_slack(const Result *result) {
    return result->abstains ? result->covered.slack : result->slack;
}

static inline bool class_occurs(const ClassCounts *entry) {
    return entry->support > 0 || entry->fp > 0;
}

static inline bool class_is_averaged(const ClassCounts *entry) {
    return (class_occurs(entry) || entry->is_declared) && !entry->excluded;
}

/* Sets the entries of a result of two, from what a threshold catches. It leaves `matrix` alone. */
void result_split(Result *result, CurvePoint step);

/* A copy of a result that has a ranking, as its positive class against the rest, to try thresholds
 * on. It borrows `entries` and is not freed. */
Result result_for_trials(const Result *result, ClassCounts entries[2]);

/* A copy that answers only from this step of its confidence up. It is not freed. */
Result result_covering(const Result *result, CurvePoint step);

void result_drop_ranking(Ranking **ranking);
void result_drop_rankings(Result *result);
void result_free(Result *result);

#endif
