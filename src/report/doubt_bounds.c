/* Doubts about merged scores: rankings with wide bounds, and thresholds with inexact counts. */
#include "base/numeral.h"
#include "report/doubt_rules.h"
#include "report/keys.h"

constexpr double WIDEST_BOUND = (double)1e-3;

/* The largest of some error, and where it is. */
typedef struct {
    double size;
    const Result *result;
    size_t entry;
    const char *metric;
    bool is_rival;
} Worst;

typedef struct {
    Worst area, ks, slack;
} Survey;

static void keep_worse(Worst *worst, Worst other) {
    if (other.size > worst->size)
        *worst = other;
}

static void survey_result(Survey *survey, const Result *result) {
    keep_worse(&survey->slack, (Worst){result_slack(result), result, NO_ENTRY});
    for (size_t i = 0; i < result->count; i++) {
        const Ranking *const ranking = result->entries[i].ranking;
        if (!ranking)
            continue;
        const size_t entry = result->context->task->scores_each_class ? i : NO_ENTRY;
        keep_worse(&survey->area, (Worst){ranking->auc_error, result, entry, "roc_auc"});
        keep_worse(&survey->area,
                   (Worst){ranking->average_precision_error, result, entry, "average_precision"});
        keep_worse(&survey->ks, (Worst){ranking->ks_error, result, entry, "ks"});
    }
}

static void survey_both(Survey *survey, const Result *result) {
    survey_result(survey, result);
    if (!result->rival)
        return;
    Survey rival = {};
    survey_result(&rival, result->rival);
    rival.area.is_rival = rival.ks.is_rival = rival.slack.is_rival = true;
    keep_worse(&survey->area, rival.area);
    keep_worse(&survey->ks, rival.ks);
    keep_worse(&survey->slack, rival.slack);
}

static const char *place_of(Buffer *place, Worst worst) {
    place->size = 0;
    buffer_add_string(place, worst.is_rival ? " of the rival" : "");
    if (worst.entry != NO_ENTRY)
        buffer_printf(place, " of class \"%s\"",
                      glyph_shown(result_class_name(worst.result, worst.entry)).string);
    if (worst.result->group.size)
        buffer_printf(place, " in group %s", keys_shown(worst.result).string);
    return buffer_string(place);
}

static const char *remedy_for(const ResultContext *context) {
    if (context->has_lost_bins)
        return "memory ran short, so raise --max-memory";
    return context->has_chosen_bins
               ? "counting with more --bins narrows that"
               : "counts saved by cmx 0.1 or while memory was short keep their bounds, so count "
                 "the lines again, or with more --bins";
}

/* Rounded up to two digits, so that it is still a bound. */
static double rounded_up(double bound) {
    const double unit = pow(10, floor(log10(bound)) - 1);
    return ceil(bound / unit) * unit;
}

void doubt_bounds(Doubts *doubts, const Evaluation *evaluation) {
    const ResultContext *const context = evaluation->context;
    Survey survey = {.area.size = WIDEST_BOUND, .ks.size = WIDEST_BOUND};
    survey_both(&survey, &evaluation->all);
    for (size_t i = 0; i < evaluation->groups.count; i++)
        survey_both(&survey, &evaluation->groups.items[i]);
    const Worst bound = survey.area.result ? survey.area : survey.ks, slack = survey.slack;
    Buffer place = {};
    if (bound.result)
        doubt_add(doubts, context->has_chosen_bins ? SEVERITY_NOTE : SEVERITY_TROUBLE,
                  "%s%s may be off by up to %.2g, since scores were merged; %s", bound.metric,
                  place_of(&place, bound), rounded_up(bound.size), remedy_for(context));
    if (slack.result)
        doubt_add(
            doubts, SEVERITY_NOTE,
            "the threshold lies among merged scores, so each count%s may be off by up to %s%s",
            place_of(&place, slack), numeral_exact(slack.size).string,
            slack.result->abstains ? "" : "; count with it as -t for exact ones");
    buffer_free(&place);
}
