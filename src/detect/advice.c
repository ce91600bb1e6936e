#include "detect/advice.h"

#include "base/glyph.h"
#include "base/number.h"
#include "detect/fields.h"

static Text advise_weight(Layout *layout, const Sample *sample, const Header *header) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)header->names.count; i++) {
        const Text name = sample_field(&header->names, i);
        if (!layout->picks.items[ROLE_WEIGHT].used && !column_is_picked(layout, sample, i) &&
            text_among(name, "count counts freq frequency n weight sample_weight"))
            return arena_printf(&layout->arena,
                                "each line counts once; -w %s weighs it by that field",
                                glyph_shown(name).string);
    }
    return (Text){0};
}

/* pandas numbers the columns that have no names. */
static Text advise_numbered_header(const Layout *layout, const Sample *sample) {
    bool suspect = layout->kind == TASK_SCORES && !layout->has_header &&
                   text_is(text_trim(sample->lines[0].raw), "0,1");
    for (size_t row = 1; suspect && row < sample->line_count; row++)
        suspect = number_parse(sample_field(&sample->lines[row], 1)) != 1;
    return suspect ? text_of("the first line, 0,1, is read as a record; -H makes it a header")
                   : (Text){0};
}

static Text advise_probs(Layout *layout) {
    const Pick *const first = &layout->picks.items[ROLE_PROBS];
    if (!layout->probs_by_position || !first->name.size)
        return (Text){0};
    return arena_printf(&layout->arena,
                        "--probs takes \"%s\" as class 0, \"%s\" as class 1, and so on; --classes "
                        "sets another order",
                        glyph_shown(first[0].name).string, glyph_shown(first[1].name).string);
}

Text advice_on(Layout *layout, const Sample *sample, const Header *header) {
    Text advice = advise_probs(layout);
    if (!advice.size)
        advice = advise_weight(layout, sample, header);
    return advice.size ? advice : advise_numbered_header(layout, sample);
}
