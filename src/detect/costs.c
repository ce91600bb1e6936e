#include "detect/costs.h"

#include "base/number.h"
#include "detect/separator.h"
#include "scan/kernel.h"

#include <math.h>

enum { TRUTH, PRED, COST, FIELD_COUNT };

size_t costs_parse(Costs *costs, Text text) {
    const Dialect dialect = separator_guess(text, (Text){});
    Cuts cuts = {};
    Buffer scratch = {};
    size_t line = 1, headers = 0;
    for (size_t size; (size = split_record(dialect, text, true, &cuts));
         text = text_after(text, size)) {
        Text fields[FIELD_COUNT];
        const bool fits = cuts.count == FIELD_COUNT + 1;
        for (size_t i = 0; fits && i < FIELD_COUNT; i++)
            fields[i] =
                arena_copy(&costs->arena, field_text(cut_field(text.bytes, &cuts, i), &scratch));
        const double cost = fits ? number_parse(fields[COST]) : NAN;
        const bool is_header = fits && isnan(cost) && !costs->list.count &&
                               text_among(fields[COST], "cost costs") && !headers++;
        if (isfinite(cost))
            APPEND(costs->list) = (Cost){fields[TRUTH], fields[PRED], cost};
        else if (!is_header && text.bytes[0] != '#' &&
                 !line_is_empty(dialect, (Text){text.bytes, size - 1}))
            break;
        line += kernel->count_lines((Text){text.bytes, size});
    }
    release(cuts.items);
    buffer_free(&scratch);
    return text.size ? line : 0;
}

void costs_free(Costs *costs) {
    release(costs->list.items);
    arena_free(&costs->arena);
}
