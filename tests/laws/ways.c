#include "ways.h"

#include "columns.h"
#include "verdict.h"

/* The placeholders:
 *
 *   %r        cmx with the options for reading
 *   %m        cmx with those for merging
 *   %c        the options for classes
 *   %p        those, and the options for the report
 *   %t        --truth for all the records, if the sample has it
 *   %1 %2 %3  a piece, with its own --truth
 *   %e        a number of records that makes several reports
 *   %w        a number of records that is more than there are
 */
// clang-format off

/* A signal ends each run, and hides its status, so a plain run gives that first. */
#define FOLLOWING \
    "follow() { rm -f up; %r%c --follow log --state state --every 10ms -F counts -o up & " \
    "until [ -s up ] || ! kill -0 $! 2>/dev/null; do sleep 0.01; done; " \
    "kill $! 2>/dev/null; wait $! 2>/dev/null; [ $? = 143 ] || return 2; }; " \
    "rm -f state log*; %r%p input >/dev/null && "

const Way ways[] = {
    {"file", "%r%t%p input"},
    {"pipe", "cat input | %r%t%p"},
    {"first-line-alone",
        "{ head -n 1 input; sleep 0.05; tail -n +2 input; } | %r%t%p --every 10ms",
        .forbids = {BIG}, .excuses = {PROSE, SETS}},
    {"trickle",
        "{ head -n 2 input; sleep 0.03; sed -n 3,5p input; sleep 0.02; sed -n 6,30p input; "
        "sleep 0.02; tail -n +31 input; } | %r%t%p --every 10ms",
        .forbids = {BIG}, .excuses = {PROSE, SETS}},
    {"j1", "%r%t%p -j 1 input", .needs = {BIG}},
    {"j2", "%r%t%p -j 2 input", .needs = {BIG}},
    {"j4", "%r%t%p -j 4 input"},
    {"j4-pipe", "cat input | %r%t%p -j 4", .needs = {BIG}},
    {"j4-files", "%r%t%p -j 4 input.1 input.2 input.3", .needs = {BIG}},
    {"files", "%r%t%p -j 1 input.1 input.2 input.3"},
    {"cat", "cat input.1 input.2 input.3 | %r%t%p",
        .forbids = {COLUMNS}, .excuses = {TITLE, BOM, DOCUMENT}},
    {"split", "%r%p split.1 split.2 split.3",
        {HEADER}, {TRUTH_FILE, WIDE_ROW_SKIPPED, DOCUMENT}, {HEADER}},
    {"window", "%r%t%p --window %w input"},
    {"time-window", "%r%t%p --window 1d input"},
    {"every", "%r%t%p --every %e input"},
    {"output", "%r%t%p --every %e -o report input && cat report"},
    {"settings",
        "%r%t%p --max-memory 1G --beta 2 --confidence 0.5 --color always "
        "--digits 15 input"},
    {"resets", "%r%t%c --every %e --reset -F counts input >a && %m%p a"},
    {"state",
        "rm -f state && %r%p --state state%1 >/dev/null && %r%p --state state%2 >/dev/null && "
        "%r%p --state state%3"},
    {"follow-halves",
        FOLLOWING "head -c $(($(wc -c <input) / 2)) input >log && follow && "
        "tail -c +$(($(wc -c <log) + 1)) input >>log && follow && %m%p state",
        .forbids = {BIG, TRUTH_FILE, DOCUMENT, PRETTY, NO_LAST_NEWLINE}},
    {"follow-rotations",
        FOLLOWING "cat input.1 >log && follow && mv log log.1 && cat input.2 >log && follow && "
        "cp log log.2 && cat input.3 >log && follow && %m%p state",
        .forbids = {BIG, TRUTH_FILE, DOCUMENT, PRETTY, NO_LAST_NEWLINE}},
    {"shards",
        "%r -F counts%1 >a && %r -F counts%2 >b && %r -F counts%3 >c && %m%p c a b"},
    {"shards-in-stages",
        "%r%c -F counts%1 >a && %r%c -F counts%2 >b && %r%c -F counts%3 >c && "
        "%m -F counts b a >d && cat c d | %m%p"},
    {"split-shards",
        "%r -F counts split.1 >a && %r -F counts split.2 >b && %r -F counts split.3 >c && "
        "%m%p a b c",
        {HEADER}, {TRUTH_FILE, WIDE_ROW_SKIPPED, DOCUMENT}, {HEADER}},
    {"against", "%r%t%p --against rival -j 1 input", {RIVAL}, .rivalry = PAIRED},
    {"against-pipe", "cat input | %r%t%p --against rival -j 4", {RIVAL}, .rivalry = PAIRED},
    {"against-files", "%r%t%p --against rival input.1 input.2 input.3", {RIVAL}, .rivalry = PAIRED},
    {"against-every", "%r%t%p --against rival --every %e input", {RIVAL}, .rivalry = UNPAIRED},
    {"against-counts", "%r%t%c -F counts rival >a && %r%t%p --against a input", {RIVAL},
        .rivalry = UNPAIRED},
};
// clang-format on

const size_t way_count = COUNT(ways);

bool way_fits(const Way *way, const Sample *sample) {
    for (const Trait *need = way->needs; *need; need++)
        if (!sample->has[*need])
            return false;
    return !traits_any(sample, way->forbids);
}

static void expand(Text *command, char placeholder, const Way *way, const Sample *sample) {
    switch (placeholder) {
    case 'r':
        text_add(command, "\"$CMX\"%s", columns_reading_options(sample).bytes);
        break;
    case 'm':
        text_add(command, "\"$CMX\" --merge%s", sample->has[WIDE_ROW_SKIPPED] ? " --skip-bad" : "");
        break;
    case 'c':
        text_add(command, "%s", columns_class_options(sample).bytes);
        break;
    case 'p':
        text_add(command, "%s%s", columns_class_options(sample).bytes,
                 verdict_report(sample, way).bytes);
        break;
    case 't':
        text_add(command, "%s", sample->has[TRUTH_FILE] ? " --truth truth" : "");
        break;
    case 'e':
        text_add(command, "%zu", sample->count / (2 + random_below(sample->has[BIG] ? 5 : 60)));
        break;
    case 'w':
        text_add(command, "%zu", sample->count * (sample->has[SPANS] ? MAX_ITEMS : 1) + 100);
        break;
    default:
        if (sample->has[TRUTH_FILE])
            text_add(command, " --truth truth.%c", placeholder);
        text_add(command, " input.%c", placeholder);
    }
}

Text way_command(const Way *way, const Sample *sample) {
    Text command = {.length = 0};
    for (const char *next = way->command; *next; next++) {
        if (*next == '%')
            expand(&command, *++next, way, sample);
        else
            text_add(&command, "%c", *next);
    }
    return command;
}
