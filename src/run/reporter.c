#include "run/reporter.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "report/doubts.h"
#include "run/terminal.h"

#include <unistd.h>

enum { MOST_FAILURES_SHOWN = 10 };

void reporter_init(Reporter *reporter, const Config *config) {
    *reporter = (Reporter){.config = config,
                           .watch.noted_at = clock_now(),
                           .is_watching = config->watch && terminal_can_redraw(STDOUT_FILENO),
                           .in_series = span_is_set(config->every)};
    output_open(&reporter->output, config);
}

void reporter_free(Reporter *reporter) {
    output_close(&reporter->output);
    buffer_free(&reporter->watch.report);
    buffer_free(&reporter->columns_read);
    release(reporter->said.items);
}

/* Options that this kind of input cannot honour. */
static void doubt_options(Remarks *remarks, const Config *config, const Study *study) {
    const TaskId kind = study->tally->task;
    const Severity severity =
        kind == TASK_OPEN && study->settings->is_excerpt ? SEVERITY_NOTE : SEVERITY_FATAL;
    if (study->all.records == 0)
        return;
    for (size_t i = 0; i < config->report.view_count; i++)
        if (VIEWS[config->report.views[i]].needs_ranking && !result_ranking(&study->all))
            remark(remarks,
                   study_has_scores(study) && study->settings->is_excerpt ? SEVERITY_NOTE
                                                                          : severity,
                   "the %s view needs %s", VIEWS[config->report.views[i]].name,
                   study_has_scores(study) ? "a positive class; name it with -P"
                                           : "scores; whole numbers are scores only with -s");
    const bool has_threshold =
        !isnan(fmin(config->settings.threshold, study->tally->setup.threshold));
    if (kind != TASK_SCORES && (config->best.metric || has_threshold))
        remark(remarks, severity,
               "%s needs one score in place of a prediction; choose it with -f, or with -s if it "
               "is whole",
               config->best.metric ? "--best" : "-t (--threshold)");
    if (kind == TASK_SCORES && study->tally->setup.versus)
        remark(remarks, SEVERITY_FATAL,
               "--versus compares predicted labels, not scores; choose them with -f");
    if (kind == TASK_PROBS && config->merge && config->settings.ignored.count)
        remark(remarks, SEVERITY_FATAL,
               "--ignore cannot take records out of --probs counts; give it with -F counts");
}

static void collect_doubts(Remarks *remarks, const Config *config, const Study *study) {
    doubt_options(remarks, config, study);
    doubt_study(remarks, study);
    for (size_t i = 0; i < config->report.get.count; i++)
        doubt_query(remarks, study, &config->report.get.items[i]);
    for (size_t i = 0; i < config->required.count; i++)
        doubt_query(remarks, study, &config->required.items[i].query);
}

static bool was_said(const Reporter *reporter, size_t said_before, const char *topic) {
    for (size_t i = 0; i < said_before; i++)
        if (reporter->said.items[i] == topic)
            return true;
    return false;
}

/* Returns whether any of them is trouble. In a series, only the final trouble is said again. */
static bool voice_doubts(Reporter *reporter, const Remarks *remarks, bool is_last) {
    const size_t said_before = reporter->said.count;
    bool troubled = false;
    for (size_t i = 0; i < remarks->list.count; i++) {
        const Remark *const each = &remarks->list.items[i];
        const bool is_trouble = each->severity != SEVERITY_NOTE &&
                                !(each->is_of_bad_line && reporter->config->skip_bad);
        troubled |= is_trouble;
        if (was_said(reporter, said_before, each->topic) && !(is_last && is_trouble))
            continue;
        APPEND(reporter->said) = each->topic;
        (is_trouble ? message_error : message_note)("%s", each->message.bytes);
    }
    return troubled;
}

static void die_of_fatal_doubts(const Remarks *remarks, bool is_strict) {
    for (size_t i = 0; i < remarks->list.count; i++) {
        const Remark *const each = &remarks->list.items[i];
        if (each->severity == SEVERITY_FATAL || (is_strict && each->is_of_bad_line))
            message_fatal("%s", each->message.bytes);
    }
}

static bool requirements_hold(const Conditions *required, const Study *study, bool aloud) {
    const bool by_group = study->groups.count;
    const Result *const results = by_group ? study->groups.items : &study->all;
    size_t failures = 0;
    for (const Result *result = results; result < results + MAX(study->groups.count, 1); result++)
        for (size_t i = 0; i < required->count; i++) {
            const Condition *const condition = &required->items[i];
            if (condition_holds(condition, result) || ++failures > MOST_FAILURES_SHOWN || !aloud)
                continue;
            const double value = query_value(&condition->query, result);
            message_error("--require %s failed%s%s: %s is %s", glyph_shown(condition->text).string,
                          by_group ? " in group " : "", glyph_shown(result->group).string,
                          glyph_shown(condition->query.name).string,
                          isnan(value) ? "undefined" : numeral_exact(value).string);
        }
    if (aloud && failures > MOST_FAILURES_SHOWN)
        message_error("--require failed %zu more times", failures - MOST_FAILURES_SHOWN);
    return !failures;
}

static void write_document(Reporter *reporter, Buffer *out, const Study *study, bool is_last) {
    const Config *const config = reporter->config;
    ReportOptions options = config->report;
    options.columns_read = text_of(buffer_string(&reporter->columns_read));
    Document document;
    document_build(&document, study, &options);

    Style style = output_style(&reporter->output, config);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    style.time = reporter->in_series && !options.get.count ? &now : NULL;
    if (reporter->is_watching) {
        config->format->write(&reporter->watch.report, &document, &style);
        watch_draw(&reporter->watch, out, &style, is_last);
    } else {
        config->format->write(out, &document, &style);
        if (!is_last && options.audience == FOR_READER && reporter->output.stream)
            buffer_add_byte(out, '\n');
    }
    arena_free(&document.arena);
}

/* `study` is NULL for the counts themselves. */
static void publish(Reporter *reporter, const Tally *tally, const Study *study, bool is_last) {
    progress_erase();
    Buffer *const out = output_begin(&reporter->output);
    if (out && study)
        write_document(reporter, out, study, is_last);
    else if (out)
        saved_write(out, tally, reporter->ledger);
    if (out && output_end(&reporter->output))
        return;
    if (reporter->output.stream) /* a file, unlike a stream, may work again next time */
        exit(STATUS_TROUBLE);
    reporter->had_trouble = true;
}

/* The default depends on the scores, so in a series it may move. */
static void note_new_threshold(Reporter *reporter, const Study *study) {
    if (study->tally->task != TASK_SCORES || study->settings->best || study->all.records == 0)
        return;
    const Numeral now = numeral_exact(study->all.threshold);
    if (reporter->threshold.size && strcmp(now.string, reporter->threshold.string) != 0)
        message_note("the threshold changed from %s to %s; -t fixes one",
                     reporter->threshold.string, now.string);
    reporter->threshold = now;
}

static void report_study(Reporter *reporter, const Study *study, const Remarks *remarks,
                         Occasion occasion, uint64_t records) {
    const Config *const config = reporter->config;
    const bool is_last = occasion >= OCCASION_CLOSING;
    const bool is_new = occasion == OCCASION_INTERIM || occasion == OCCASION_FINAL;
    if (is_new && reporter->is_watching)
        watch_note(&reporter->watch, study, &config->report.get, records);
    if (is_new || reporter->is_watching)
        publish(reporter, study->tally, study, is_last);
    if (occasion == OCCASION_REDRAW)
        return;
    note_new_threshold(reporter, study);
    const bool troubled =
        (study->all.records > 0 || is_last) && voice_doubts(reporter, remarks, is_last);
    const bool met = requirements_hold(&config->required, study, is_new);
    reporter->verdict = troubled ? STATUS_TROUBLE : met ? STATUS_OK : STATUS_UNMET;
}

void reporter_evaluate(Reporter *reporter, const Tally *tally, Occasion occasion) {
    const Config *const config = reporter->config;
    reporter->tally = tally;
    reporter->occasion = occasion;
    reporter->in_series |= occasion == OCCASION_INTERIM;
    if (config->format->audience == FOR_MERGING)
        return;
    reporter->settings = config->settings;
    reporter->settings.is_excerpt = occasion < OCCASION_CLOSING || config_forgets(config);
    study_init(&reporter->study, tally, &reporter->settings);
    reporter->remarks = (Remarks){0};
    collect_doubts(&reporter->remarks, config, &reporter->study);
    die_of_fatal_doubts(&reporter->remarks, config->rules.strict && occasion >= OCCASION_CLOSING);
}

void reporter_publish(Reporter *reporter, uint64_t records) {
    const Occasion occasion = reporter->occasion;
    if (reporter->config->format->audience == FOR_MERGING) {
        if (occasion == OCCASION_INTERIM || occasion == OCCASION_FINAL)
            publish(reporter, reporter->tally, NULL, false);
        return;
    }
    if (occasion != OCCASION_PREVIEW)
        report_study(reporter, &reporter->study, &reporter->remarks, occasion, records);
    remarks_free(&reporter->remarks);
    study_free(&reporter->study);
}
