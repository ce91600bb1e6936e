#include "run/reporter.h"

#include "base/clock.h"
#include "metric/build.h"
#include "run/terminal.h"

#include <assert.h>
#include <unistd.h>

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

static bool was_said(const Reporter *reporter, size_t said_before, const char *topic) {
    for (size_t i = 0; i < said_before; i++)
        if (reporter->said.items[i] == topic)
            return true;
    return false;
}

/* Returns whether any of them is trouble. In a series, only the final trouble is said again. */
static bool voice_doubts(Reporter *reporter, const Doubts *doubts, bool is_last) {
    const size_t said_before = reporter->said.count;
    bool troubled = false;
    for (size_t i = 0; i < doubts->list.count; i++) {
        const Doubt *const each = &doubts->list.items[i];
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

static void voice_failures(const Gate *gate) {
    enum { MOST_SHOWN = 10 };
    Arena arena = {0};
    size_t unsaid = 0;
    for (size_t i = 0; i < gate->failures.count; i++)
        if (i < MOST_SHOWN || !gate->failures.items[i].condition)
            message_error("%s", gate_explain(&arena, &gate->failures.items[i]).bytes);
        else
            unsaid++;
    if (unsaid)
        message_error("--require failed %zu more times", unsaid);
    arena_free(&arena);
}

static void die_of_fatal_doubts(const Doubts *doubts, bool is_strict) {
    for (size_t i = 0; i < doubts->list.count; i++) {
        const Doubt *const each = &doubts->list.items[i];
        if (each->severity == SEVERITY_FATAL || (is_strict && each->is_of_bad_line))
            message_fatal("%s", each->message.bytes);
    }
}

static void write_document(Reporter *reporter, Buffer *out, const Evaluation *evaluation,
                           bool is_last) {
    const Config *const config = reporter->config;
    ReportOptions options = config->report;
    options.columns_read = text_of(buffer_string(&reporter->columns_read));
    options.forgets = config->reset || span_is_set(config->window);
    Document document;
    document_build(&document, evaluation, &options);
    document.requirements = reporter->gate.requirements;
    document.requirement_count = config->required.count;

    Style style = output_style(&reporter->output, config);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    style.time = (options.get.count ? options.gets_time : reporter->in_series) ? &now : NULL;
    if (options.gets_time)
        style.values_after_time = options.get.count - options.queries_before_time;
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

/* `evaluation` is NULL for the counts themselves. */
static void publish(Reporter *reporter, const Evaluation *evaluation, bool is_last) {
    progress_erase();
    Buffer *const out = output_begin(&reporter->output);
    if (out && evaluation)
        write_document(reporter, out, evaluation, is_last);
    else if (out)
        saved_write(out, reporter->tally, reporter->ledger);
    if (out && output_end(&reporter->output))
        return;
    if (reporter->output.stream) /* a file, unlike a stream, may work again next time */
        exit(STATUS_TROUBLE);
    reporter->had_trouble = true;
}

/* The default depends on the scores, so in a series it may move. */
static void note_new_threshold(Reporter *reporter, const Evaluation *evaluation) {
    if (!evaluation->context->task->needs_threshold || evaluation->context->options->best ||
        evaluation->all.records == 0)
        return;
    const Numeral now = numeral_exact(evaluation->all.threshold);
    if (reporter->threshold.size && strcmp(now.string, reporter->threshold.string) != 0)
        message_note("the threshold changed from %s to %s; -t fixes one",
                     reporter->threshold.string, now.string);
    reporter->threshold = now;
}

static void report_evaluation(Reporter *reporter, const Evaluation *evaluation,
                              const Doubts *doubts, Occasion occasion, uint64_t records) {
    const Config *const config = reporter->config;
    const bool is_last = occasion >= OCCASION_CLOSING;
    const bool is_new = occasion == OCCASION_INTERIM || occasion == OCCASION_FINAL;
    if (is_new && reporter->is_watching)
        watch_note(&reporter->watch, evaluation, &config->report.get, records);
    if (is_new || reporter->is_watching)
        publish(reporter, evaluation, is_last);
    if (occasion == OCCASION_REDRAW)
        return;
    note_new_threshold(reporter, evaluation);
    const bool troubled =
        (evaluation->all.records > 0 || is_last) && voice_doubts(reporter, doubts, is_last);
    if (is_new)
        voice_failures(&reporter->gate);
    const bool met = !reporter->gate.failures.count;
    reporter->verdict = troubled ? STATUS_TROUBLE : met ? STATUS_OK : STATUS_UNMET;
}

void reporter_evaluate(Reporter *reporter, const Tally *tally, Occasion occasion) {
    const Config *const config = reporter->config;
    assert(!reporter->tally);
    reporter->tally = tally;
    reporter->occasion = occasion;
    reporter->in_series |= occasion == OCCASION_INTERIM;
    if (config->format->audience == FOR_MERGING)
        return;
    reporter->settings = config->settings;
    if (!config->settings.rival)
        reporter->settings.rival_name = config->schema.fields[ROLE_VERSUS];
    reporter->settings.has_forgotten = reporter->has_forgotten;
    reporter->settings.is_excerpt = occasion < OCCASION_CLOSING || reporter->has_forgotten;
    reporter->settings.skips_group_curves = !view_wants_group_curves(&config->report);
    reporter->evaluation = evaluation_build(tally, &reporter->settings);
    reporter->doubts = (Doubts){0};
    doubts_collect(&reporter->doubts, &reporter->evaluation, &config->report, &config->required);
    die_of_fatal_doubts(&reporter->doubts,
                        config->worker.stops_at_bad_line && occasion >= OCCASION_CLOSING);
    reporter->gate = gate_judge(&config->required, &reporter->evaluation);
}

void reporter_publish(Reporter *reporter, uint64_t records) {
    assert(reporter->tally);
    const Occasion occasion = reporter->occasion;
    if (reporter->config->format->audience != FOR_MERGING) {
        if (occasion != OCCASION_PREVIEW)
            report_evaluation(reporter, &reporter->evaluation, &reporter->doubts, occasion,
                              records);
        gate_free(&reporter->gate);
        doubts_free(&reporter->doubts);
        evaluation_free(&reporter->evaluation);
    } else if (occasion == OCCASION_INTERIM || occasion == OCCASION_FINAL) {
        publish(reporter, NULL, false);
    }
    reporter->tally = NULL;
}
