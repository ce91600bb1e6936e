/* The report is searched, not parsed: no label here needs an escape or holds a bracket, and the
 * pooled figures come before those of the groups. */
#include "verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const verdict_names[VERDICT_COUNT] = {
    "right", "refused", "false alarm", "lines lost", "wrong number", "broke",
};

Text verdict_report(const Sample *sample, const Way *way) {
    Text options = {.length = 0};
    text_add(&options, " -p summary%s%s -F json", sample->has[SETS] ? "" : ",cells",
             way->rivalry ? ",comparison" : "");
    return options;
}

/* The number after the first `key` in `json`; NaN for null or no such key. */
static double number_at(const char *json, const char *key) {
    Text quoted = {.length = 0};
    text_add(&quoted, "\"%s\":", key);
    const char *found = strstr(json, quoted.bytes);
    if (!found)
        return NAN;
    char *end = nullptr;
    double number = strtod(found + quoted.length, &end);
    return end == found + quoted.length ? (double)NAN : number;
}

static bool agrees(const char *name, double got, double wanted, Text *reason) {
    if (fabs(got - wanted) <= 1e-9 || (isnan(got) && isnan(wanted)))
        return true;
    text_add(reason, "%s is %.12g, not %.12g", name, got, wanted);
    return false;
}

static bool metric_agrees(const char *json, const char *name, double wanted, Text *reason) {
    return agrees(name, number_at(json, name), wanted, reason);
}

static bool sum_agrees(const char *json, const Figures *known, Text *reason) {
    double got = number_at(json, "records") + number_at(json, "missing") + number_at(json, "bad") +
                 number_at(json, "ignored");
    double wanted = known->records + known->missing + known->bad + known->ignored;
    return agrees("records + missing + bad + ignored", got, wanted, reason);
}

static double cell_at(const char *json, const char *cell) {
    const char *cells = strstr(json, "\"cells\":[");
    const char *found = cells ? strstr(cells, cell) : nullptr;
    return found && found < cells + strcspn(cells, "]") ? number_at(found, "count") : 0;
}

/* There can be no further cells, since these add up to the records. */
static bool cells_agree(const char *json, const Sample *sample, const Figures *known,
                        Text *reason) {
    for (size_t truth = 0; truth < sample->class_count; truth++) {
        for (size_t column = 0; column <= NO_CLASS; column++) {
            if (known->cells[truth][column] == 0)
                continue;
            Text cell = {.length = 0};
            text_add(&cell, "\"true\":\"%s\",\"pred\":\"%s\"", sample->classes[truth],
                     column == NO_CLASS ? "(none)" : sample->classes[column]);
            if (!agrees(cell.bytes, cell_at(json, cell.bytes), known->cells[truth][column], reason))
                return false;
        }
    }
    return true;
}

static bool task_agrees(const char *json, const Sample *sample, const Figures *known,
                        Text *reason) {
    const bool *has = sample->has;
    const struct {
        bool applies;
        const char *name;
        double value;
    } metrics[] = {
        {has[SCORES], "roc_auc", known->roc_auc},
        {has[RANKED], "top_k_accuracy", known->top_two},
        {has[SETS], "hamming_loss", known->hamming_loss},
        {has[SETS], "samples_f1", known->samples_f1},
        {has[SETS] || has[SPANS], "micro_f1", known->micro_f1},
        {has[SETS] || has[SPANS], "macro_f1", known->macro_f1},
    };
    for (size_t i = 0; i < COUNT(metrics); i++)
        if (metrics[i].applies && !metric_agrees(json, metrics[i].name, metrics[i].value, reason))
            return false;
    return true;
}

/* Only records that are paired show which of the two got them right. */
static bool rival_agrees(const char *json, const Sample *sample, const Way *way,
                         const Answer *answer, Text *reason) {
    bool is_paired = way->rivalry == PAIRED && !sample->has[RIVAL_SHORT];
    const char *name = sample->has[SPANS] ? "micro_f1" : "accuracy";
    Text key = {.length = 0};
    text_add(&key, "\"metric\":\"%s\"", name);
    const char *row = strstr(json, key.bytes);
    return metric_agrees(row ? row : "", "rival",
                         sample->has[SPANS] ? answer->rival.micro_f1 : answer->rival.accuracy,
                         reason) &&
           (sample->has[SPANS] ||
            metric_agrees(json, "only_first", is_paired ? answer->only_first : (double)NAN,
                          reason));
}

static bool figures_agree(const char *json, const Sample *sample, const Figures *known,
                          Text *reason) {
    return metric_agrees(json, "records", known->records, reason) &&
           metric_agrees(json, "missing", known->missing, reason) &&
           metric_agrees(json, "bad", known->bad, reason) &&
           metric_agrees(json, "ignored", known->ignored, reason) &&
           metric_agrees(json, "classes", known->classes, reason) &&
           metric_agrees(json, "accuracy", known->accuracy, reason) &&
           task_agrees(json, sample, known, reason) && cells_agree(json, sample, known, reason);
}

static Verdict judge_report(const char *json, const Sample *sample, const Way *way,
                            const Answer *answer, Text *reason) {
    if (!sum_agrees(json, &answer->pooled, reason))
        return LINES_LOST;
    if (!figures_agree(json, sample, &answer->pooled, reason) ||
        (way->rivalry && !rival_agrees(json, sample, way, answer, reason)))
        return WRONG_NUMBER;
    for (size_t group = 0; sample->has[GROUPS] && group < GROUP_COUNT; group++) {
        Text key = {.length = 0};
        if (sample->has[TWO_KEYS])
            text_add(&key, "\"site\":\"%s\",\"shift\":\"%s\"", sample_first_key(sample, group),
                     sample_second_key(group));
        else
            text_add(&key, "\"group\":\"%s\"", sample_first_key(sample, group));
        const char *part = strstr(json, key.bytes);
        if (!figures_agree(part ? part : "", sample, &answer->groups[group], reason)) {
            text_add(reason, " in %s", key.bytes);
            return WRONG_NUMBER;
        }
    }
    return RIGHT;
}

static Verdict judge_failure(const char *message, int status, bool may_refuse, Text *reason) {
    size_t length = strcspn(message, "\n");
    text_add(reason, "status %d: %.*s", status, length < 300 ? (int)length : 300, message);
    if (status != 2 || !length)
        return BROKE;
    return may_refuse ? REFUSED : FALSE_ALARM;
}

Verdict verdict_of(const Sample *sample, const Way *way, const Answer *answer, int status,
                   bool may_refuse, Text *reason) {
    char *line = file_last_line(status ? "err" : "out");
    Verdict verdict = status ? judge_failure(line, status, may_refuse, reason)
                             : judge_report(line, sample, way, answer, reason);
    free(line);
    return verdict;
}
