#include "run/describe.h"

#include "base/glyph.h"
#include "base/message.h"
#include "base/number.h"
#include "count/saved.h"
#include "detect/fields.h"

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

void describe_input(const Input *input, Tally *tally) {
    const Layout *const layout = input->layout;
    const Pick *const picks = layout->picks.items;
    const Pick *const score = &picks[layout->kind == TASK_BOTH ? ROLE_SCORE : ROLE_PRED];
    if (!tally_admit(tally, layout->kind))
        message_fatal("%s: has %s, unlike the input before it; settle which with -l or -s",
                      input->name, layout->kind == TASK_LABELS ? "labels" : "scores");
    if (picks[ROLE_WEIGHT].used)
        tally->traits |= TRAIT_WEIGHTED;
    if (input->request.kind != TASK_OPEN)
        tally->traits |= TRAIT_VOUCHED;
    const unsigned order = order_trait(layout);
    if (!trait_conflict(tally->traits) && trait_conflict(tally->traits | order))
        message_note(
            "%s: one input has no header and is read in the usual order, while another's header "
            "has another; if they are alike, give -f by number",
            input->name);
    tally->traits |= order;
    if (layout->order == ORDER_KNOWN_NAMES && pick_meaning(layout, score->name) == MEANS_SCORE)
        tally->traits |= TRAIT_SCORE_BY_NAME;
    if (score->name.size && layout->kind != TASK_LABELS)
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
                          : layout->kind == TASK_SCORES ? "scores"
                                                        : "predictions",
                          glyph_shown(picks[role].name).string);
}
