#include "run/input.h"

#include "base/message.h"
#include "detect/sample.h"
#include "run/file.h"

#include <unistd.h>

enum { FEWEST_RECORDS = 8, MOST_OPENING_LINES = 1 << 16 };

/* With --truth, that file has the truth and the others have everything else. */
static SchemaOptions request_for(const Config *config, Part part) {
    SchemaOptions request = config->request;
    request.part = part;
    for (Role role = ROLE_TRUTH; part != PART_WHOLE && role <= ROLE_PROBS; role++)
        if ((role == ROLE_TRUTH) != (part == PART_TRUTH))
            request.fields[role] = (Text){0};
    return request;
}

void input_open(Input *input, const Config *config, const char *path, Part part) {
    *input = (Input){.name = file_name(path), .request = request_for(config, part)};
    reader_init(&input->reader, file_open(path), config->skipped_lines);
    if (!input->reader.is_file && isatty(input->reader.descriptor))
        message_note(
            "reading \"true pred\" lines from the terminal; end with Ctrl-D, or see cmx --help");
}

void input_close(Input *input) {
    buffer_free(&input->lone.text);
    reader_free(&input->reader);
    file_close(input->reader.descriptor);
}

void layout_discard(Layout *layout) {
    if (layout)
        layout_free(layout);
    release(layout);
}

static size_t count_filled_lines(Text rest) {
    size_t count = 0;
    while (rest.size)
        count += text_trim(text_cut(&rest, '\n')).size > 0;
    return count;
}

/* A report that falls due after one line of words must count it, though it may prove to be a header
 * or a banner. So the layout is decided again when the next line comes. */
static void remember_lone_line(Input *input, const Layout *layout, Text opening) {
    if (input->reader.is_file || layout->has_header || layout->truth_is_numeric ||
        layout->part != PART_WHOLE || layout->dialect.syntax == SYNTAX_JSON ||
        count_filled_lines(opening) != 1)
        return;
    input->lone =
        (LoneLine){.is_waiting = true, .dialect = layout->dialect, .width = layout->width};
    buffer_add(&input->lone.text, opening);
}

/* While more lines may come, they may also clear things up. */
static LayoutOutcome decide(Input *input, Text opening, bool is_early) {
    LoneLine *const lone = &input->lone;
    const size_t counted = lone->text.size;
    if (!opening.size)
        return LAYOUT_NO_RECORDS;
    if (counted) {
        buffer_add(&lone->text, opening);
        pad_buffer(&lone->text);
        opening = buffer_text(&lone->text);
        lone->text.size = counted;
    }
    Layout *const layout = allocate(1, sizeof *layout);
    Buffer why = {0};
    const LayoutOutcome outcome = layout_decide(layout, opening, &input->request, &why);
    if (outcome == LAYOUT_UNCLEAR && !is_early)
        message_fatal("%s: %s", input->name, buffer_string(&why));
    buffer_free(&why);
    if (outcome != LAYOUT_FOUND) {
        layout_discard(layout);
        return outcome;
    }
    if (layout->title_lines)
        message_note("%s: skipped %zu line%s above the header", input->name, layout->title_lines,
                     layout->title_lines == 1 ? "" : "s");
    lone->was_misread = counted && (layout->has_header || layout->width != lone->width ||
                                    !dialect_equal(layout->dialect, lone->dialect));
    lone->is_waiting = false;
    if (is_early && !counted)
        remember_lone_line(input, layout, opening);
    reader_begin(&input->reader, layout->dialect, layout->start - MIN(counted, layout->start));
    input->layout = layout;
    input->is_settled = true;
    return outcome;
}

/* Drops a last record that the opening cuts off inside quotes. False if too few would be left and
 * more lines may follow. */
static bool trim_to_records(const Input *input, Text *opening) {
    size_t records;
    const size_t whole = unquoted_opening(*opening, input->request.separator, &records);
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

ReadOutcome input_settle(Input *input, size_t lines, Patience patience, bool hurry) {
    for (lines = input->lone.is_waiting ? 1 : lines;;) {
        const ReadOutcome outcome = reader_peek(&input->reader, lines, patience, &input->opening);
        refuse_binary(input);
        if (input->opening.overlong)
            return READ_READY;
        if (outcome == READ_PAUSED && !hurry)
            return outcome;

        const bool may_extend =
            outcome != READ_PAUSED && lines >= OPENING_LINES && lines < MOST_OPENING_LINES;
        Text opening = input->opening.text;
        if (!trim_to_records(input, &opening) && may_extend) {
            lines *= 4;
            continue;
        }
        const bool is_early = outcome == READ_PAUSED
                                  ? !input->reader.cut_short
                                  : outcome == READ_READY && lines < OPENING_LINES;
        const LayoutOutcome decision = decide(input, opening, is_early);
        if (decision == LAYOUT_FOUND)
            return READ_READY;
        if (outcome == READ_PAUSED || (outcome == READ_ENDED && !opening.size))
            return outcome;
        if (decision == LAYOUT_NO_RECORDS)
            reader_skip(&input->reader, opening.size);
        else
            lines++;
    }
}
