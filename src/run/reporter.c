#include "run/reporter.h"

#include "metric/build.h"
#include "run/terminal.h"

#include <assert.h>
#include <unistd.h>

void reporter_init(Reporter *reporter, const Config *config) {
    *reporter = (Reporter){.config = config,
                           .is_watching = config->watch && terminal_can_redraw(STDOUT_FILENO),
                           .in_series = span_is_set(config->every)};
    reporter->shares_screen = reporter->is_watching && isatty(STDERR_FILENO);
    watch_init(&reporter->watch, config);
    output_open(&reporter->output, config);
}

void reporter_free(Reporter *reporter) {
    output_close(&reporter->output);
    watch_free(&reporter->watch);
    alarms_free(&reporter->alarms);
    buffer_free(&reporter->columns_read);
    release(reporter->said.items);
}

static bool was_said(const Reporter *reporter, size_t said_before, const char *topic) {
    for (size_t i = 0; i < said_before; i++)
        if (reporter->said.items[i] == topic)
            return true;
    return false;
}

static bool is_trouble(const Reporter *reporter, const Doubt *doubt) {
    return doubt->severity != SEVERITY_NOTE &&
           !(doubt->is_of_bad_line && reporter->config->skip_bad);
}

/* In a series, only the final trouble is said again. */
static void voice_doubts(Reporter *reporter, const Doubts *doubts, bool is_last) {
    const size_t said_before = reporter->said.count;
    for (size_t i = 0; i < doubts->list.count; i++) {
        const Doubt *const each = &doubts->list.items[i];
        const bool troubles = is_trouble(reporter, each);
        if (was_said(reporter, said_before, each->topic) && !(is_last && troubles))
            continue;
        APPEND(reporter->said) = each->topic;
        (troubles ? message_error : message_note)("%s", each->message.bytes);
    }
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
    if (reporter->is_watching && !is_last)
        options.watched = reporter->watch.gauges.items[0].figure.query;
    Document document;
    document_build(&document, evaluation, &options);
    document.requirements = reporter->gate.requirements;
    document.requirement_count = config->required.count;

    Style style = output_style(&reporter->output, config);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    style.time = (options.get.count ? options.gets_time : reporter->in_series) ? &now : nullptr;
    if (options.gets_time)
        style.values_after_time = options.get.count - options.queries_before_time;
    if (reporter->is_watching) {
        watch_draw(&reporter->watch, out, &document, &style, is_last);
    } else {
        config->format->write(out, &document, &style);
        if (!is_last && options.audience == FOR_READER && reporter->output.stream)
            buffer_add_byte(out, '\n');
    }
    arena_free(&document.arena);
}

/* `evaluation` is null for the counts themselves. */
static void publish(Reporter *reporter, const Evaluation *evaluation, bool is_last) {
    progress_erase();
    Buffer *const out = output_begin(&reporter->output);
    if (out && evaluation)
        write_document(reporter, out, evaluation, is_last);
    else if (out)
        saved_write(out, reporter->tally, reporter->ledger, nullptr);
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

static void update_watch(Reporter *reporter, uint64_t records) {
    const Evaluation *const evaluation = &reporter->evaluation;
    watch_note(&reporter->watch, evaluation, &reporter->gate, &reporter->alarms, records);
    for (size_t i = 0; evaluation->all.records > 0 && i < reporter->doubts.list.count; i++) {
        const Doubt *const each = &reporter->doubts.list.items[i];
        const bool troubles = is_trouble(reporter, each);
        if (troubles || !reporter->config->quiet)
            notices_post_state(&reporter->watch.notices, troubles ? NOTICE_TROUBLE : NOTICE_NOTE,
                               each->topic, each->message);
    }
}

/* A failure that stands at the end is said once more, since it explains the status. */
static void voice(Reporter *reporter, bool is_last) {
    if (reporter->evaluation.all.records > 0 || is_last)
        voice_doubts(reporter, &reporter->doubts, is_last);
    const bool follows_last = reporter->occasion == OCCASION_CLOSING && !reporter->shares_screen;
    const Repeat repeat = follows_last ? REPEAT_OLDER : is_last ? REPEAT_ALL : REPEAT_NONE;
    const ReportOptions *const options = &reporter->config->report;
    alarms_say(&reporter->alarms, &reporter->gate, repeat,
               options->rounds_all ? options->digits : ALL_DIGITS);
    for (Message echo; message_take(&echo);) /* a screen has its own notices of these */
        continue;
}

static Status verdict_of_report(const Reporter *reporter, bool is_last) {
    for (size_t i = 0; i < reporter->doubts.list.count; i++)
        if ((reporter->evaluation.all.records > 0 || is_last) &&
            is_trouble(reporter, &reporter->doubts.list.items[i]))
            return STATUS_TROUBLE;
    return reporter->gate.failures.count ? STATUS_UNMET : STATUS_OK;
}

static void report_evaluation(Reporter *reporter, uint64_t records) {
    const Occasion occasion = reporter->occasion;
    const bool is_last = occasion >= OCCASION_CLOSING;
    const bool is_new = occasion == OCCASION_INTERIM || occasion == OCCASION_FINAL;
    if (is_new)
        note_new_threshold(reporter, &reporter->evaluation);
    if (is_new && reporter->is_watching)
        update_watch(reporter, records);
    if (is_new || reporter->is_watching)
        publish(reporter, &reporter->evaluation, is_last);
    if (occasion == OCCASION_REDRAW)
        return;
    if (is_last || !reporter->shares_screen)
        voice(reporter, is_last);
    alarms_update(&reporter->alarms, &reporter->gate);
    reporter->verdict = verdict_of_report(reporter, is_last);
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
    reporter->settings.has_saved_counts = config->merge || config->state_file.size;
    reporter->settings.is_excerpt = occasion < OCCASION_CLOSING || reporter->has_forgotten;
    reporter->settings.skips_group_curves = !view_wants_group_curves(&config->report);
    reporter->evaluation = evaluation_build(tally, &reporter->settings);
    reporter->doubts = (Doubts){};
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
            report_evaluation(reporter, records);
        gate_free(&reporter->gate);
        doubts_free(&reporter->doubts);
        evaluation_free(&reporter->evaluation);
    } else if (occasion == OCCASION_INTERIM || occasion == OCCASION_FINAL) {
        publish(reporter, nullptr, false);
    }
    reporter->tally = nullptr;
}
