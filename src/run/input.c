#include "run/input.h"

#include "base/clock.h"
#include "base/message.h"
#include "count/saved.h"
#include "detect/names.h"
#include "detect/separator.h"
#include "run/file.h"

#include <unistd.h>

enum { FEWEST_RECORDS = 8, MOST_OPENING_LINES = LONGEST_RECORD };

/* In seconds, after which a stream counts as idle. */
constexpr double LULL = (double)0.2;

static KeyKind kind_of(Text name) {
    const Meaning meaning = name_meaning(name);
    switch (meaning ? meaning : name_hint(name)) {
    case MEANS_TRUTH:
        return KEY_TRUTH;
    case MEANS_LABEL:
        return KEY_LABEL;
    case MEANS_PREDICTION:
    case MEANS_SCORE:
        return KEY_PREDICTION;
    default:
        return KEY_OTHER;
    }
}

static bool is_known(Text name) {
    return name_meaning(name);
}

Reading input_reading(const SchemaOptions *options) {
    static const char *const LONE_KEYS[] = {[PART_TRUTH] = "label", [PART_REST] = "pred"};
    Reading reading = {.syntax = options->syntax,
                       .separator = options->separator,
                       .has_header = options->header == HEADER_PRESENT,
                       .lacks_header = options->header == HEADER_ABSENT,
                       .has_lists = options->set_separator.size ||
                                    TASKS[options->task].cases == CASE_SENTENCE,
                       .lone_key = LONE_KEYS[options->part],
                       .kind_of = kind_of,
                       .is_known = is_known};
    static_assert(sizeof options->fields <= sizeof reading.fields, "every role has a place");
    memcpy(reading.fields, options->fields, sizeof options->fields);
    return reading;
}

/* Takes over what a converter says of the lines that it writes. */
static void follow_conversion(Input *input) {
    const Conversion *const conversion = &input->reader.conversion;
    const Reading *const reading = &conversion->reading;
    SchemaOptions *const options = &input->options;
    if (!conversion->converter)
        return;
    if (conversion->failure.size)
        message_fatal("%s: %s", input->name, reader_failure(&input->reader));
    memcpy(options->fields, reading->fields, sizeof options->fields);
    if (reading->weight.size)
        options->fields[ROLE_WEIGHT] = reading->weight;
    options->syntax = reading->syntax;
    options->separator = reading->separator;
    options->header = reading->has_header     ? HEADER_PRESENT
                      : reading->lacks_header ? HEADER_ABSENT
                                              : HEADER_GUESSED;
}

void input_open(Input *input, const Config *config, const char *path, int descriptor,
                SchemaOptions options) {
    *input = (Input){.name = file_name(path),
                     .model = path,
                     .options = options,
                     .is_paced = config->every.records};
    reader_init(&input->reader, descriptor, config->skipped_lines);
    reader_allow_conversion(&input->reader, input_reading(&options));
    if (!input->reader.is_file && isatty(input->reader.descriptor))
        message_note(
            "reading \"true pred\" lines from the terminal; end with Ctrl-D, or see cmx --help");
}

void input_close(Input *input) {
    reader_free(&input->reader);
    file_close(input->reader.descriptor);
}

/* --skip is for predictions, so it waits until the first line has been seen. */
bool input_holds_counts(Input *input) {
    BlockReader *const reader = &input->reader;
    const uint64_t first_wanted = reader->line + reader->lines_to_drop;
    const bool skips = reader->lines_to_drop, may_convert = reader->may_convert;
    reader->lines_to_drop = 0;
    reader->may_convert &= !skips;
    reader_peek(reader, 1, (Patience){-1, INFINITY}, &input->opening);
    Text opening = input->opening.text;
    text_take(&opening, "\r\n");
    if (text_starts_with(opening, SAVED_MAGIC " "))
        return true;
    if (skips) {
        reader->lines_to_drop +=
            first_wanted - MIN(reader->line + reader->lines_to_drop, first_wanted);
        reader->may_convert = may_convert;
        input->opening.overlong = false;
    }
    return false;
}

static size_t count_filled_lines(Text rest) {
    size_t count = 0;
    while (rest.size)
        count += text_trim(text_cut(&rest, '\n')).size > 0;
    return count;
}

/* Lists are read by what the truths are, and a key that has not come may be theirs. */
static bool stands_alone(const Schema *schema) {
    const Task *const task = &TASKS[schema->task];
    bool stands =
        task->cases == CASE_LABEL && schema->task != TASK_RANKED && !schema->probs_by_position;
    for (size_t i = 0; i < layout_field_count(&schema->layout); i++)
        stands &= i == ROLE_ID || !layout_lacks_key(&schema->layout, i);
    return stands;
}

static SchemaOutcome await_truths(Input *input, SchemaOutcome outcome) {
    if (outcome == SCHEMA_FOUND ? stands_alone(input->schema) : outcome != SCHEMA_UNCLEAR)
        return outcome;
    schema_free(input->schema);
    input->schema = nullptr;
    if (!input->said_waiting && (outcome == SCHEMA_FOUND || !input->options.is_early))
        message_note("%s is not read until --truth has a record, which shows how to read it",
                     input->name);
    input->said_waiting |= outcome == SCHEMA_FOUND || !input->options.is_early;
    return SCHEMA_NEEDS_TRUTHS;
}

/* While more lines may come, they may also clear things up. */
static SchemaOutcome decide(Input *input, Text opening, bool is_early) {
    if (!opening.size)
        return SCHEMA_NO_RECORDS;
    Buffer why = {};
    input->options.is_early = is_early;
    SchemaOutcome outcome = schema_settle(&input->schema, opening, &input->options, &why);
    if (input->lacks_its_truths)
        outcome = await_truths(input, outcome);
    if (outcome == SCHEMA_UNCLEAR && !is_early)
        message_fatal("%s: %s", input->name, buffer_string(&why));
    if (outcome == SCHEMA_UNCLEAR && why.size && input->reader.feed.read && !input->said_unclear)
        message_note("%s: waiting for more lines, since so far %s", input->name,
                     buffer_string(&why));
    input->said_unclear |= outcome == SCHEMA_UNCLEAR && why.size;
    buffer_free(&why);
    if (outcome != SCHEMA_FOUND)
        return outcome;
    const size_t titles = input->schema->title_lines;
    if (titles)
        message_note("%s: skipped %zu line%s above the header", input->name, titles,
                     titles == 1 ? "" : "s");
    const Text remark = input->reader.conversion.reading.remark;
    if (remark.size)
        message_note("%s: %.*s", input->name, (int)remark.size, remark.bytes);
    input->comment_lines += input->schema->comment_lines;
    reader_begin(&input->reader, input->schema->layout.dialect, input->schema->start);
    reader_skip(&input->reader, input_recalled_left(input));
    return outcome;
}

static ReadOutcome pause_after(Input *input, SchemaOutcome decision) {
    if (decision == SCHEMA_TOO_EARLY && !input->said_waiting)
        message_note("%s: the lines so far could be a header or a banner, so they wait for the "
                     "next; --no-header counts them at once",
                     input->name);
    input->said_waiting |= decision == SCHEMA_TOO_EARLY;
    return READ_PAUSED;
}

/* Drops a last record that the opening cuts off inside quotes. False if too few would be left and
 * more lines may follow. */
static bool trim_to_records(const Input *input, Text *opening) {
    size_t records;
    const size_t whole = separator_whole_opening(*opening, input->options.separator, &records);
    if (records < FEWEST_RECORDS)
        return input->reader.exhausted && opening->size == input->reader.pending.size;
    opening->size = whole;
    return true;
}

static void refuse_binary(const Input *input) {
    if (input->reader.binary)
        message_fatal(
            "%s: not plain text, but perhaps UTF-16, gzip, a workbook or Parquet; convert it "
            "first, as with iconv -f UTF-16 -t UTF-8 or zcat",
            input->name);
}

/* Drops an opening that holds no record. Returns how many lines to try next. */
static size_t look_further(Input *input, SchemaOutcome decision, Text opening, size_t lines) {
    if (decision == SCHEMA_TOO_SHORT)
        return lines + (input->reader.is_file ? lines : 1 + lines / 16);
    if (decision != SCHEMA_NO_RECORDS && decision != SCHEMA_ONLY_PROSE)
        return lines + 1;
    *(decision == SCHEMA_ONLY_PROSE ? &input->prose_lines : &input->comment_lines) +=
        count_filled_lines(text_after(opening, MIN(opening.size, input_recalled_left(input))));
    reader_skip(&input->reader, opening.size);
    return lines;
}

static bool came_early(const Input *input, ReadOutcome outcome, size_t lines) {
    return outcome == READ_PAUSED ? !input->reader.cut_short
                                  : outcome == READ_READY && lines < OPENING_LINES;
}

static bool may_extend(ReadOutcome outcome, size_t lines) {
    return outcome != READ_PAUSED && lines >= OPENING_LINES && lines < MOST_OPENING_LINES;
}

static bool opening_is_all(const Input *input) {
    return input->reader.exhausted && input->opening.text.size == input->reader.pending.size;
}

ReadOutcome input_settle(Input *input, size_t lines, Patience patience, bool hurry) {
    for (lines = input->reader.is_file ? OPENING_LINES : lines;;) {
        const ReadOutcome outcome = reader_peek(&input->reader, lines, patience, &input->opening);
        refuse_binary(input);
        follow_conversion(input);
        if (input->opening.overlong)
            return READ_READY;
        if (outcome == READ_PAUSED && !hurry)
            return outcome;

        Text opening = input->opening.text;
        if (!trim_to_records(input, &opening) && may_extend(outcome, lines)) {
            lines *= 4;
            continue;
        }
        input->options.may_grow = outcome == READ_READY && !opening_is_all(input);
        const SchemaOutcome decision = decide(input, opening, came_early(input, outcome, lines));
        if (decision == SCHEMA_FOUND)
            return READ_READY;
        if (decision == SCHEMA_NEEDS_TRUTHS)
            return READ_PAUSED;
        if (outcome == READ_PAUSED)
            return pause_after(input, decision);
        if (outcome == READ_ENDED && !opening.size)
            return outcome;
        if (decision == SCHEMA_TOO_SHORT && input->is_paced) { /* a report may be due already */
            patience.deadline = fmin(patience.deadline, clock_now() + LULL);
            hurry = true;
        }
        lines = look_further(input, decision, opening, lines);
    }
}
