#include "run/gauges.h"

#include "format/line_writer.h"
#include "report/section.h"

enum { GAP = 2, LONGEST_NAME = 30, RANGE_DIGITS = 2, MOST_RANGE_DIGITS = 4, FEWEST_BARS = 8 };

static bool is_same(const Query *a, const Query *b) {
    return text_equal(a->name, b->name) && a->across == b->across;
}

void gauges_note(Gauges *gauges, const WatchedFigures *figures, const Result *all) {
    const Gauges before = *gauges;
    *gauges = (Gauges){.count = figures->count};
    for (size_t i = 0; i < figures->count; i++) {
        Gauge *const gauge = &gauges->items[i];
        for (size_t old = 0; old < before.count; old++)
            if (is_same(&before.items[old].figure.query, &figures->items[i].query))
                *gauge = before.items[old];
        gauge->figure = figures->items[i];
        if (gauge->history_size == LONGEST_SPARKLINE)
            memmove(gauge->history, gauge->history + 1, --gauge->history_size * sizeof(double));
        gauge->history[gauge->history_size++] = query_value(&gauge->figure.query, all);
    }
}

static Numeral rounded(const Gauge *gauge, double number, int digits) {
    const Value value = section_value(&gauge->figure.query, number);
    return value_rounded(&value, digits);
}

/* With as many digits as tell its ends apart. */
static Numeral range_end(const Gauge *gauge, ValueRange range, double end) {
    int digits = RANGE_DIGITS;
    while (digits < MOST_RANGE_DIGITS && strcmp(rounded(gauge, range.low, digits).string,
                                                rounded(gauge, range.high, digits).string) == 0)
        digits++;
    return rounded(gauge, end, range.low < range.high ? digits : RANGE_DIGITS);
}

typedef enum { WORDS_NAME, WORDS_VALUE, WORDS_VERDICT, WORDS_COUNT } Words;

/* What stands before the sparkline. */
static void spell(Text words[WORDS_COUNT], Arena *arena, const Gauge *gauge, int digits) {
    const Query *const query = &gauge->figure.query;
    const Condition *const condition = gauge->figure.condition;
    const bool is_of_group = condition && query->across != condition->query.across;
    words[WORDS_NAME] = arena_printf(arena, "%.*s%s", (int)query->name.size, query->name.bytes,
                                     is_of_group ? ", worst group" : "");
    words[WORDS_VALUE] = arena_printf(
        arena, "%s", rounded(gauge, gauge->history[gauge->history_size - 1], digits).string);
    words[WORDS_VERDICT] = text_of("");
    if (!condition)
        return;
    const Text bound =
        text_trim(text_between(text_end(condition->query.name), text_end(condition->text)));
    words[WORDS_VERDICT] = arena_printf(arena, "%s %.*s", gauge->figure.holds ? "holds" : "FAILS",
                                        (int)bound.size, bound.bytes);
}

static ValueRange range_of(const double *values, size_t count) {
    ValueRange range = {NAN, NAN};
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i]))
            range = (ValueRange){fmin(range.low, values[i]), fmax(range.high, values[i])};
    return range;
}

/* All have as many, so that those above each other are of the same report. */
static size_t count_bars(const Gauges *gauges, size_t room) {
    size_t longest = 0, legend = 0;
    for (const Gauge *gauge = gauges->items; gauge < gauges->items + gauges->count; gauge++) {
        const ValueRange range = range_of(gauge->history, gauge->history_size);
        const size_t end =
            MAX(range_end(gauge, range, range.low).size, range_end(gauge, range, range.high).size);
        legend = MAX(legend, GAP + 2 * end + strlen(" to "));
        longest = MAX(longest, gauge->history_size);
    }
    return room < legend + FEWEST_BARS ? 0 : MIN(room - legend, longest);
}

/* The bars span whatever range the values have, so that is said after them. */
static void add_sparkline(LineWriter *writer, const Gauge *gauge, size_t bars) {
    static const char *const BARS[][2] = {{"_", "▁"}, {".", "▂"}, {",", "▃"}, {"-", "▄"},
                                          {"=", "▅"}, {"+", "▆"}, {"*", "▇"}, {"#", "█"}};
    const size_t count = MIN(bars, gauge->history_size);
    writer->blanks += bars - count;
    const double *const values = gauge->history + gauge->history_size - count;
    const ValueRange range = range_of(values, count);
    line_look(writer, LOOK_BLUE);
    for (size_t i = 0; i < count; i++) {
        const double share = (values[i] - range.low) / (range.high - range.low);
        const size_t bar = isfinite(share) ? (size_t)lround(7 * share) : 3;
        if (isfinite(values[i]))
            line_symbol(writer, BARS[bar][0], BARS[bar][1]);
        else
            writer->blanks++;
    }
    line_look(writer, LOOK_PLAIN);
    writer->blanks += GAP;
    if (range.low < range.high)
        buffer_printf(line_buffer(writer), "%s to %s", range_end(gauge, range, range.low).string,
                      range_end(gauge, range, range.high).string);
}

void gauges_write(Buffer *out, const Gauges *gauges, const Style *style) {
    Arena arena = {};
    Text words[MOST_WATCHED][WORDS_COUNT];
    size_t widths[WORDS_COUNT] = {};
    for (size_t i = 0; i < gauges->count; i++) {
        spell(words[i], &arena, &gauges->items[i], style->digits);
        for (Words column = WORDS_NAME; column < WORDS_COUNT; column++)
            widths[column] = MAX(widths[column], MIN(glyph_width(words[i][column]), LONGEST_NAME));
    }
    size_t used = 0;
    for (Words column = WORDS_NAME; column < WORDS_COUNT && widths[column]; column++)
        used += widths[column] + GAP;
    const size_t bars = count_bars(gauges, style->width - MIN(style->width, used));
    LineWriter writer = {.out = out, .style = style};
    for (size_t i = 0; i < gauges->count; i++) {
        const Watched *const figure = &gauges->items[i].figure;
        line_look(&writer, LOOK_BOLD);
        if (figure->condition && !figure->holds)
            line_look(&writer, LOOK_ORANGE);
        for (Words column = WORDS_NAME; column < WORDS_COUNT && widths[column]; column++) {
            (column == WORDS_VALUE ? line_right : line_left)(&writer, words[i][column],
                                                             widths[column]);
            writer.blanks += GAP;
        }
        line_look(&writer, LOOK_PLAIN);
        add_sparkline(&writer, &gauges->items[i], bars);
        line_end(&writer);
    }
    arena_free(&arena);
}
