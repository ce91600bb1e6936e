#include "run/watch.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "format/line_writer.h"
#include "format/text_fit.h"

#define HOME "\033[H"
#define ERASE_LINE "\033[K"
#define ERASE_BELOW "\033[J"
#define NO_WRAP "\033[?7l"
#define WRAP "\033[?7h"

/* Notices take at most a fifth of the lines. */
enum { LINES_PER_NOTICE = 5, FEWEST_LINES = 2 };

void watch_init(Watch *watch, const Config *config) {
    *watch = (Watch){config, .noted_at = clock_now()};
}

void watch_free(Watch *watch) {
    notices_free(&watch->notices);
}

/* The group in which a condition fails by most stands for them all. */
static void post_failures(Watch *watch, const Gate *gate, const Condition *condition) {
    const Failure *worst = nullptr;
    size_t count = 0;
    for (size_t i = 0; i < gate->failures.count; i++) {
        const Failure *const each = &gate->failures.items[i];
        if (each->condition == condition &&
            (!count++ || each->miss > worst->miss || (isnan(worst->miss) && !isnan(each->miss))))
            worst = each;
    }
    if (!worst)
        return;
    Arena arena = {};
    Text words = gate_explain(&arena, worst, watch->config->report.digits);
    if (count > 1)
        words = arena_printf(&arena, "%s; and in %zu more group%s", words.bytes, count - 1,
                             count > 2 ? "s" : "");
    notices_post_state(&watch->notices, NOTICE_FAILURE,
                       condition ? (const void *)condition : gate->required, words);
    arena_free(&arena);
}

static void post_verdicts(Watch *watch, const Gate *gate, const Alarms *alarms) {
    Notices *const notices = &watch->notices;
    Arena arena = {};
    for (size_t i = 0; i < gate->required->count; i++) {
        const Condition *const condition = &gate->required->items[i];
        if (!gate->requirements[i].holds)
            notices_withdraw(notices, NOTICE_RECOVERY, condition);
        else if (alarms_include(alarms, condition))
            notices_post_event(
                notices, NOTICE_RECOVERY, condition,
                gate_explain_recovery(&arena, gate, condition, watch->config->report.digits));
        post_failures(watch, gate, condition);
    }
    post_failures(watch, gate, nullptr);
    arena_free(&arena);
}

void watch_note(Watch *watch, const Evaluation *evaluation, const Gate *gate, const Alarms *alarms,
                uint64_t records) {
    watch->figures = watched_choose(evaluation, &watch->config->report.get, gate, &watch->figures);
    gauges_note(&watch->gauges, &watch->figures, &evaluation->all);
    notices_begin(&watch->notices, records != watch->noted_records);
    post_verdicts(watch, gate, alarms);

    const double now = clock_now();
    watch->rate = (double)(records - watch->noted_records) / (now - watch->noted_at);
    watch->noted_records = records;
    watch->noted_at = now;
}

static void add_age(Buffer *out, long seconds) {
    if (seconds >= 3600)
        buffer_printf(out, ", %ldh %02ldm ago", seconds / 3600, seconds / 60 % 60);
    else if (seconds >= 60)
        buffer_printf(out, ", %ldm %02lds ago", seconds / 60, seconds % 60);
    else
        buffer_printf(out, ", %lds ago", MAX(seconds, 0));
}

/* An age would go stale on a screen that waits for records to be drawn again. */
static void add_status(Buffer *out, const Watch *watch, const Document *document) {
    const time_t now = time(nullptr), last = (time_t)document->last_record_at;
    buffer_printf(out, "%s  %s records/s", notices_date(now).string,
                  numeral_brief(watch->rate).string);
    if (last)
        buffer_printf(out, "; last record at %s", notices_date(last).string);
    else if (!watch->noted_records)
        buffer_add_string(out, "; no record yet");
    if (last && watch->config->every.seconds > 0)
        add_age(out, (long)(now - last));
}

static void add_head(Buffer *out, const Watch *watch, const Document *document,
                     const Style *style) {
    Buffer status = {};
    add_status(&status, watch, document);
    gauges_write(out, &watch->gauges, style);
    line_wrap(&(LineWriter){.out = out, .style = style}, buffer_text(&status), 0, SIZE_MAX);
    buffer_add_byte(out, '\n');
    buffer_free(&status);
}

/* The formats other than text pass controls on. */
static void add_report(Buffer *out, const Watch *watch, const Document *document,
                       const Style *style) {
    Buffer report = {};
    watch->config->format->write(&report, document, style);
    (style->is_text ? buffer_add : glyph_add_lines)(out, buffer_text(&report));
    buffer_free(&report);
}

static void add_first_lines(Buffer *out, Text lines, size_t count) {
    for (; count && lines.size; count--) {
        buffer_add_string(out, ERASE_LINE);
        buffer_add(out, text_cut(&lines, '\n'));
        buffer_add_byte(out, '\n');
    }
}

static void add_fitted_report(Buffer *out, const Watch *watch, const Document *document,
                              Style style, size_t room) {
    Buffer report = {};
    style.height = room;
    style.time = nullptr;
    if (style.is_text)
        text_fit(&report, document, &style);
    else
        add_report(&report, watch, document, &style);
    const size_t lines = text_count_lines(buffer_text(&report));
    add_first_lines(out, buffer_text(&report), lines <= room ? lines : room - 1);
    if (lines > room)
        buffer_printf(out, ERASE_LINE "(%zu more lines)\n", lines - room + 1);
    buffer_free(&report);
}

/* The last line stays free for the cursor. */
static void add_screen(Buffer *out, const Watch *watch, Text head, const Document *document,
                       const Style *style) {
    size_t room = MAX(style->height, FEWEST_LINES) - 1;
    add_first_lines(out, head, room);
    room -= MIN(room, text_count_lines(head));

    Buffer foot = {};
    if (watch->notices.count && room > 1) {
        buffer_add_byte(&foot, '\n');
        notices_write(&foot, &watch->notices, style,
                      MIN(room - 1, MAX(style->height / LINES_PER_NOTICE, 1)));
    }
    room -= text_count_lines(buffer_text(&foot));
    if (room)
        add_fitted_report(out, watch, document, *style, room);
    add_first_lines(out, buffer_text(&foot), SIZE_MAX);
    buffer_free(&foot);
}

void watch_draw(Watch *watch, Buffer *out, const Document *document, const Style *style,
                bool is_last) {
    if (!watch->started) /* what was on the screen scrolls away, and is not lost */
        buffer_repeat(out, '\n', style->height - 1);
    watch->started = true;
    notices_post_messages(&watch->notices);
    notices_end(&watch->notices);

    Buffer head = {};
    add_head(&head, watch, document, style);
    if (is_last) {
        buffer_add_string(out, HOME ERASE_BELOW);
        buffer_add(out, buffer_text(&head));
        add_report(out, watch, document, style);
        notices_write_events(out, &watch->notices, style);
    } else {
        buffer_add_string(out, HOME NO_WRAP);
        add_screen(out, watch, buffer_text(&head), document, style);
        buffer_add_string(out, WRAP ERASE_BELOW);
    }
    buffer_free(&head);
}
