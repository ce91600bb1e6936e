#include "report/gate.h"

#include "base/glyph.h"
#include "base/message.h"
#include "base/numeral.h"

enum { MOST_FAILURES_SHOWN = 10 };

bool gate_passes(const Conditions *required, const Evaluation *evaluation, bool aloud) {
    const bool by_group = evaluation->groups.count;
    const Result *const results = by_group ? evaluation->groups.items : &evaluation->all;
    size_t failures = 0;
    for (const Result *result = results; result < results + MAX(evaluation->groups.count, 1);
         result++)
        for (size_t i = 0; i < required->count; i++) {
            const Condition *const condition = &required->items[i];
            if (condition_holds(condition, result) || ++failures > MOST_FAILURES_SHOWN || !aloud)
                continue;
            const double value = query_value(&condition->query, result);
            message_error("--require %s failed%s%s: %s is %s", glyph_shown(condition->text).string,
                          by_group ? " in group " : "", glyph_shown(result->group).string,
                          glyph_shown(condition->query.name).string,
                          isnan(value) ? "undefined" : numeral_exact(value).string);
        }
    if (aloud && failures > MOST_FAILURES_SHOWN)
        message_error("--require failed %zu more times", failures - MOST_FAILURES_SHOWN);
    return !failures;
}
