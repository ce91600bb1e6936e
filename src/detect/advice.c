#include "detect/advice.h"

#include "base/glyph.h"
#include "base/number.h"
#include "detect/counts.h"
#include "detect/fields.h"

static Text advise_weight(Schema *schema, const Sample *sample, const Header *header) {
    if (schema->is_table_of_counts)
        return arena_printf(&schema->arena,
                            "each pair of labels has one line, so \"%s\" is taken as its weight",
                            glyph_shown(schema_field(schema, ROLE_WEIGHT)->name).string);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)header->names.count; i++) {
        const Text name = sample_field(&header->names, i);
        if (!schema->layout.fields.items[ROLE_WEIGHT].used && !fields_include(schema, sample, i) &&
            (counts_is_name(name) || text_among(name, "weight sample_weight")))
            return arena_printf(&schema->arena,
                                "each line counts once; -w %s weighs it by that field",
                                glyph_shown(name).string);
    }
    return (Text){};
}

/* pandas numbers the columns that have no names. */
static Text advise_numbered_header(const Schema *schema, const Sample *sample) {
    bool suspect = schema->task == TASK_SCORES && !schema->header.found &&
                   text_is(text_trim(sample->lines[0].raw), "0,1");
    for (size_t row = 1; suspect && row < sample->line_count; row++)
        suspect = number_parse(sample_field(&sample->lines[row], 1)) != 1;
    return suspect ? text_of("the first line, 0,1, is read as a record; -H makes it a header")
                   : (Text){};
}

static Text advise_probs(Schema *schema) {
    const Field *const first = &schema->layout.fields.items[ROLE_PROBS];
    if (!schema->probs_by_position || !first->name.size)
        return (Text){};
    return arena_printf(&schema->arena,
                        "--probs takes \"%s\" as class 0, \"%s\" as class 1, and so on; --classes "
                        "sets another order",
                        glyph_shown(first[0].name).string, glyph_shown(first[1].name).string);
}

static Text advise_same_field(const Schema *schema) {
    const Field truth = *schema_field(schema, ROLE_TRUTH), pred = *schema_field(schema, ROLE_PRED);
    const size_t width = schema->layout.width;
    return truth.used && pred.used && text_equal(truth.name, pred.name) &&
                   field_position(truth, width) == field_position(pred, width)
               ? text_of("-f names one field as both the truth and the prediction")
               : (Text){};
}

Text advice_on(Schema *schema, const Sample *sample, const Header *header) {
    Text advice = advise_same_field(schema);
    if (!advice.size)
        advice = advise_probs(schema);
    if (!advice.size)
        advice = advise_weight(schema, sample, header);
    return advice.size ? advice : advise_numbered_header(schema, sample);
}
