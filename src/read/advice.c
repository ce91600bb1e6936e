#include "read/advice.h"

#include "base/glyph.h"
#include "read/number.h"
#include "read/picks.h"

static Text advise_weight(Layout *layout, const Sheet *sheet, const Header *header) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)header->names.count; i++) {
        const Text name = sheet_field(&header->names, i);
        if (!layout->picks.items[ROLE_WEIGHT].used && !column_is_picked(layout, sheet, i) &&
            text_among(name, "count counts freq frequency n weight sample_weight"))
            return arena_printf(&layout->arena,
                                "each line counts once; -w %s weighs it by that field",
                                shown(name).string);
    }
    return (Text){0};
}

/* pandas numbers the columns that have no names. */
static Text advise_numbered_header(const Layout *layout, const Sheet *sheet) {
    bool suspect = layout->kind == KIND_SCORES && !layout->has_header &&
                   text_is(text_trim(sheet->lines[0].raw), "0,1");
    for (size_t row = 1; suspect && row < sheet->line_count; row++)
        suspect = number_parse(sheet_field(&sheet->lines[row], 1)) != 1;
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
                        shown(first[0].name).string, shown(first[1].name).string);
}

Text advice_on(Layout *layout, const Sheet *sheet, const Header *header) {
    Text advice = advise_probs(layout);
    if (!advice.size)
        advice = advise_weight(layout, sheet, header);
    return advice.size ? advice : advise_numbered_header(layout, sheet);
}
