#include "cli/input.h"

#include "base/glyph.h"
#include "base/message.h"
#include "cli/file.h"
#include "count/saved.h"
#include "read/number.h"
#include "read/picks.h"

#include <unistd.h>

enum { FEWEST_RECORDS = 8, MOST_OPENING_LINES = 1 << 16 };

/* With --truth, that file has the truth and the others have everything else. */
static Request request_for(const Config *config, Part part) {
    Request request = config->request;
    request.part = part;
    for (Role role = ROLE_TRUTH; part != PART_WHOLE && role <= ROLE_PROBS; role++)
        if ((role == ROLE_TRUTH) != (part == PART_TRUTH))
            request.fields[role] = (Text){0};
    return request;
}

void input_open(Input *input, const Config *config, const char *path, Part part) {
    *input = (Input){.name = file_name(path), .request = request_for(config, part)};
    feed_init(&input->feed, file_open(path), config->skipped_lines);
    if (!input->feed.is_file && isatty(input->feed.descriptor))
        note("reading \"true pred\" lines from the terminal; end with Ctrl-D, or see cmx --help");
}

void input_close(Input *input) {
    buffer_free(&input->lone.text);
    feed_free(&input->feed);
    file_close(input->feed.descriptor);
}

void layout_discard(Layout *layout) {
    if (layout)
        layout_free(layout);
    free(layout);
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
    if (input->feed.is_file || layout->has_header || layout->truth_is_numeric ||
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
        die("%s: %s", input->name, buffer_string(&why));
    buffer_free(&why);
    if (outcome != LAYOUT_FOUND) {
        layout_discard(layout);
        return outcome;
    }
    if (layout->title_lines)
        note("%s: skipped %zu line%s above the header", input->name, layout->title_lines,
             layout->title_lines == 1 ? "" : "s");
    lone->was_misread = counted && (layout->has_header || layout->width != lone->width ||
                                    !dialect_equal(layout->dialect, lone->dialect));
    lone->is_waiting = false;
    if (is_early && !counted)
        remember_lone_line(input, layout, opening);
    feed_begin(&input->feed, layout->dialect, layout->start - MIN(counted, layout->start));
    input->layout = layout;
    input->is_settled = true;
    return outcome;
}

FeedOutcome input_settle(Input *input, size_t lines, Patience patience, bool hurry) {
    for (lines = input->lone.is_waiting ? 1 : lines;;) {
        const FeedOutcome outcome = feed_peek(&input->feed, lines, patience, &input->opening);
        if (input->feed.binary)
            die("%s: not plain text, but perhaps UTF-16, gzip, a workbook or Parquet; convert it "
                "first, as with iconv -f UTF-16 -t UTF-8 or zcat",
                input->name);
        if (input->opening.overlong)
            return FEED_READY;
        if (outcome == FEED_PAUSED && !hurry)
            return outcome;

        /* Records with quoted newlines may need many lines each. */
        Text opening = input->opening.text;
        size_t records;
        const size_t whole = unquoted_opening(opening, input->request.separator, &records);
        const bool has_more = opening.size < input->feed.pending.size || outcome == FEED_READY;
        if (records < FEWEST_RECORDS && has_more && outcome != FEED_PAUSED &&
            lines >= OPENING_LINES && lines < MOST_OPENING_LINES) {
            lines *= 4;
            continue;
        }
        if (records >= FEWEST_RECORDS)
            opening.size = whole;

        const bool is_early = outcome == FEED_PAUSED
                                  ? !input->feed.cut_short
                                  : outcome == FEED_READY && lines < OPENING_LINES;
        const LayoutOutcome decision = decide(input, opening, is_early);
        if (decision == LAYOUT_FOUND)
            return FEED_READY;
        if (outcome == FEED_PAUSED || (outcome == FEED_ENDED && !opening.size))
            return outcome;
        if (decision == LAYOUT_NO_RECORDS)
            feed_skip(&input->feed, opening.size);
        else
            lines++;
    }
}

/* Shards that took their columns from a header must not merge with those that had to assume. */
static unsigned order_trait(const Layout *layout) {
    const Pick *const picks = layout->picks.items;
    if (!layout->has_header)
        return layout->order == ORDER_ASSUMED || layout->probs_by_position ? TRAIT_ORDER_ASSUMED
                                                                           : 0;
    bool differs = layout->order == ORDER_KNOWN_NAMES && layout->part == PART_WHOLE &&
                   picks[ROLE_PRED].used && picks[ROLE_TRUTH].index > picks[ROLE_PRED].index;
    for (size_t role = ROLE_PROBS; role < layout->picks.count; role++)
        differs = differs || number_parse(picks[role].label) != (double)(role - ROLE_PROBS);
    return differs ? TRAIT_ORDER_OTHER : 0;
}

void input_describe(const Input *input, Tally *tally) {
    const Layout *const layout = input->layout;
    const Pick *const picks = layout->picks.items;
    const Pick *const score = &picks[layout->kind == KIND_BOTH ? ROLE_SCORE : ROLE_PRED];
    if (!tally_admit(tally, layout->kind))
        die("%s: has %s, unlike the input before it; settle which with -l or -s", input->name,
            layout->kind == KIND_LABELS ? "labels" : "scores");
    if (picks[ROLE_WEIGHT].used)
        tally->traits |= TRAIT_WEIGHTED;
    if (input->request.kind != KIND_OPEN)
        tally->traits |= TRAIT_VOUCHED;
    if (!trait_conflict(tally->traits) && trait_conflict(tally->traits | order_trait(layout)))
        note("%s: one input has no header and is read in the usual order, while another's header "
             "has another; if they are alike, give -f by number",
             input->name);
    tally->traits |= order_trait(layout);
    if (layout->order == ORDER_KNOWN_NAMES && pick_meaning(layout, score->name) == MEANS_SCORE)
        tally->traits |= TRAIT_SCORE_BY_NAME;
    if (score->name.size && layout->kind != KIND_LABELS)
        dictionary_intern(&tally->score_names, score->name);
}

void add_columns_read(Buffer *out, const Layout *layout) {
    const Pick *const picks = layout->picks.items;
    if (layout->order == ORDER_GIVEN || !(layout->has_header || layout->order == ORDER_KNOWN_NAMES))
        return;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        if (picks[role].used)
            buffer_printf(out, "%s%s from \"%s\"", out->size ? ", " : "",
                          role == ROLE_TRUTH            ? "truth"
                          : layout->kind == KIND_SCORES ? "scores"
                                                        : "predictions",
                          shown(picks[role].name).string);
}
