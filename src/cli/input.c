#include "cli/input.h"

#include "base/glyph.h"
#include "base/message.h"
#include "cli/file.h"
#include "read/picks.h"

#include <unistd.h>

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
    feed_free(&input->feed);
    file_close(input->feed.descriptor);
}

void layout_discard(Layout *layout) {
    if (layout)
        layout_free(layout);
    free(layout);
}

/* While more lines may come, they may also clear things up. */
static LayoutOutcome decide(Input *input, bool is_early) {
    Layout *const layout = allocate(1, sizeof *layout);
    Buffer why = {0};
    const LayoutOutcome outcome = layout_decide(layout, input->opening.text, &input->request, &why);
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
    feed_begin(&input->feed, layout->dialect, layout->start);
    input->layout = layout;
    input->is_settled = true;
    return outcome;
}

FeedOutcome input_settle(Input *input, size_t lines, Patience patience, bool hurry) {
    for (;;) {
        const FeedOutcome outcome = feed_peek(&input->feed, lines, patience, &input->opening);
        if (input->feed.binary)
            die("%s: not plain text, but perhaps UTF-16, gzip, a workbook or Parquet; convert it "
                "first, as with iconv -f UTF-16 -t UTF-8 or zcat",
                input->name);
        if (input->opening.overlong)
            return FEED_READY;
        if (outcome == FEED_PAUSED && !hurry)
            return outcome;
        const bool is_early = outcome == FEED_PAUSED
                                  ? !input->feed.cut_short
                                  : outcome == FEED_READY && lines < OPENING_LINES;
        const LayoutOutcome decision = decide(input, is_early);
        if (decision == LAYOUT_FOUND)
            return FEED_READY;
        if (outcome == FEED_PAUSED || (outcome == FEED_ENDED && !input->opening.text.size))
            return outcome;
        if (decision == LAYOUT_NO_RECORDS)
            feed_skip(&input->feed, input->opening.text.size);
        else
            lines++;
    }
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
    if (layout->order == ORDER_ASSUMED && !layout->has_header)
        tally->traits |= TRAIT_ORDER_ASSUMED;
    if (layout->order == ORDER_KNOWN_NAMES && layout->has_header && layout->part == PART_WHOLE &&
        picks[ROLE_TRUTH].index > picks[ROLE_PRED].index)
        tally->traits |= TRAIT_ORDER_OTHER;
    if (layout->order == ORDER_KNOWN_NAMES && pick_meaning(layout, score->name) == MEANS_SCORE)
        tally->traits |= TRAIT_SCORE_BY_NAME;
    if (score->name.size && layout->kind != KIND_LABELS)
        dictionary_intern(&tally->score_names, score->name);
}

void add_columns_read(Buffer *out, const Layout *layout) {
    const Pick *const picks = layout->picks.items;
    if (layout->order != ORDER_KNOWN_NAMES)
        return;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        if (picks[role].used)
            buffer_printf(out, "%s%s from \"%s\"", out->size ? ", " : "",
                          role == ROLE_TRUTH            ? "truth"
                          : layout->kind == KIND_SCORES ? "scores"
                                                        : "predictions",
                          shown(picks[role].name).string);
}
