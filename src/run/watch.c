#include "run/watch.h"

#include "base/clock.h"
#include "base/glyph.h"
#include "base/message.h"
#include "format/line_writer.h"
#include "run/terminal.h"

#define HOME "\033[H"
#define END_LINE "\033[K\n"
#define ERASE_BELOW "\033[J"
#define NO_WRAP "\033[?7l"
#define WRAP "\033[?7h"

/* The status line, a blank one, a message and the cursor's. */
enum { OWN_LINES = 4, STATUS_WIDTH = 52 };

void watch_note(Watch *watch, const Evaluation *evaluation, const Queries *wanted,
                uint64_t records) {
    const char *const usual = evaluation->context->lacks_truth   ? "drift"
                              : result_ranking(&evaluation->all) ? "roc_auc"
                                                                 : "accuracy";
    const Query headline = wanted->count ? wanted->items[0] : query_named(usual);
    if (headline.metric != watch->headline.metric)
        watch->history_size = 0;
    watch->headline = headline;
    if (watch->history_size == LONGEST_SPARKLINE)
        memmove(watch->history, watch->history + 1, --watch->history_size * sizeof(double));
    watch->history[watch->history_size++] = query_value(&headline, &evaluation->all);

    const double now = clock_now();
    watch->rate = (double)(records - watch->noted_records) / (now - watch->noted_at);
    watch->noted_records = records;
    watch->noted_at = now;
}

static void add_sparkline(const Watch *watch, LineWriter *writer) {
    static const char *const BARS[][2] = {{"_", "▁"}, {".", "▂"}, {",", "▃"}, {"-", "▄"},
                                          {"=", "▅"}, {"+", "▆"}, {"*", "▇"}, {"#", "█"}};
    const size_t room = writer->style->width - MIN(writer->style->width, STATUS_WIDTH);
    const double *const end = watch->history + watch->history_size;
    const double *const start = end - MIN(room, watch->history_size);
    double low = INFINITY, high = -INFINITY;
    for (const double *value = start; value < end; value++) {
        low = fmin(low, *value);
        high = fmax(high, *value);
    }
    line_look(writer, LOOK_BLUE);
    for (const double *value = start; value < end; value++) {
        const double share = (*value - low) / (high - low);
        const size_t bar = isfinite(share) ? (size_t)lround(7 * share) : 3;
        line_symbol(writer, isnan(*value) ? " " : BARS[bar][0], isnan(*value) ? " " : BARS[bar][1]);
    }
    line_look(writer, LOOK_PLAIN);
}

static void add_status(const Watch *watch, LineWriter *writer) {
    if (watch->history_size) {
        const Value latest = number_value(VALUE_REAL, watch->history[watch->history_size - 1]);
        line_look(writer, LOOK_BOLD);
        line_label(writer, watch->headline.name, SIZE_MAX);
        buffer_printf(writer->out, " %s ", value_rounded(&latest, writer->style->digits).string);
        line_look(writer, LOOK_PLAIN);
        add_sparkline(watch, writer);
    }
    buffer_printf(writer->out, "  %s records/s" END_LINE END_LINE,
                  numeral_brief(watch->rate).string);
}

static void add_line(Buffer *out, Text line, const Style *style) {
    (style->is_text ? buffer_add : glyph_add_lines)(out, line);
    buffer_add_string(out, END_LINE);
}

void watch_draw(Watch *watch, Buffer *out, const Style *style, bool is_last) {
    if (!watch->started) /* what was on the screen scrolls away, and is not lost */
        buffer_repeat(out, '\n', style->height - 1);
    watch->started = true;
    buffer_add_string(out, is_last ? HOME ERASE_BELOW : HOME NO_WRAP);
    add_status(watch, &(LineWriter){.out = out, .style = style});

    const Text report = buffer_text(&watch->report);
    size_t lines = 0;
    for (size_t i = 0; i < report.size; i++)
        lines += report.bytes[i] == '\n';
    const size_t room = MAX(style->height, OWN_LINES + 1) - OWN_LINES;
    const size_t kept = is_last || lines <= room ? lines : room - 1;
    Text rest = report;
    for (size_t i = 0; i < kept; i++)
        add_line(out, text_cut(&rest, '\n'), style);
    if (kept < lines)
        buffer_printf(out, "(%zu more lines; -p chooses the views)" END_LINE, lines - kept);
    if (*message_last()) /* which this drawing has just covered */
        buffer_printf(out, "cmx: %s" END_LINE, message_last());
    buffer_add_string(out, WRAP ERASE_BELOW);
    watch->report.size = 0;
}
