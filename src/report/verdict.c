#include "report/verdict.h"

#include "report/keys.h"
#include "report/section.h"

constexpr double SMALLEST_P_SHOWN = (double)0.001;

const char *verdict_rival(SectionBuilder *section) {
    const ResultContext *const context = section->evaluation->context;
    return arena_printf(section->arena, context->pairing == RIVAL_IN_COLUMN ? "field %s" : "%s",
                        glyph_shown(context->options->rival_name).string)
        .bytes;
}

Numeral verdict_p(double p) {
    Numeral words;
    words.size =
        (unsigned char)snprintf(words.string, sizeof words.string, "p %c %.2g",
                                p < SMALLEST_P_SHOWN ? '<' : '=', fmax(p, SMALLEST_P_SHOWN));
    return words;
}

static void add_evidence(const SectionBuilder *section, Buffer *out, Comparison comparison,
                         double sign) {
    const double low = sign * comparison.low, high = sign * comparison.high;
    buffer_add_string(out, " (");
    if (!isnan(low + high))
        buffer_printf(out, "%.6g%% interval %s to %s, ",
                      100 * section->result->context->options->confidence,
                      section_real(section, fmin(low, high) + 0.0).string,
                      section_real(section, fmax(low, high) + 0.0).string);
    buffer_printf(out, "%s)", verdict_p(comparison.p).string);
}

/* The margin and its interval are the leader's, so that they read as a lead. */
static void add_lead(SectionBuilder *section, Buffer *out, const Query *query,
                     Comparison comparison) {
    const Result *const result = section->result;
    const Shown name = glyph_shown(query->name);
    const char *const rival = verdict_rival(section);
    const bool is_ahead = (comparison.delta > 0) == (query_better(query) != BETTER_LOWER);
    if (comparison.delta == 0)
        buffer_printf(out, "This model is level with %s in %s", rival, name.string);
    else
        buffer_printf(out, "This model is %s %s by %s in %s", is_ahead ? "ahead of" : "behind",
                      rival, section_real(section, fabs(comparison.delta)).string, name.string);
    if (isnan(comparison.p)) {
        buffer_add_string(out, ", but there is no test of whether that is chance.");
        return;
    }
    const bool is_clear = comparison.p < 1 - result->context->options->confidence &&
                          !(comparison.low <= 0 && comparison.high >= 0);
    if (comparison.delta != 0)
        buffer_add_string(out, is_clear ? ", and that is clear" : ", but that may be chance");
    add_evidence(section, out, comparison, comparison.delta < 0 ? -1 : 1);
    buffer_add_byte(out, '.');
}

static void add_pairing(const SectionBuilder *section, Buffer *out) {
    static const char *const PAIRINGS[] = {
        [RIVAL_UNPAIRED] = "unpaired, since there are only counts to compare",
        [RIVAL_IN_COLUMN] = "paired within each line",
        [RIVAL_BY_LINE] = "paired by line",
        [RIVAL_BY_ID] = "paired by id",
    };
    const Result *const result = section->result;
    const ResultContext *const context = result->context;
    buffer_add_string(out, context->has_lost_pairs
                               ? "unpaired, since the records could not be matched"
                               : PAIRINGS[context->pairing]);
    if (result->joint.count && (result->group.size || !keys_are_models(context)))
        buffer_printf(out, ": %s fixed, %s broken",
                      section_count(section, result->only_first).string,
                      section_count(section, result->only_second).string);
}

static Text keep(SectionBuilder *section, Buffer *words) {
    const Text text = arena_copy(section->arena, buffer_text(words));
    buffer_free(words);
    return text;
}

Text verdict_caption(SectionBuilder *section, const char *subject) {
    const Result *const result = section->result;
    Buffer words = {};
    buffer_printf(&words, "%s%sagainst %s, ", subject, *subject ? " " : "", verdict_rival(section));
    add_pairing(section, &words);
    if (!*subject && !isnan(result->drift))
        buffer_printf(&words, "; drift %s", section_real(section, result->drift).string);
    return keep(section, &words);
}

Text verdict_of(SectionBuilder *section, const Query *query, Comparison comparison) {
    Buffer words = {};
    if (!section->result->rival)
        buffer_printf(&words, "There is no such group in %s.", verdict_rival(section));
    else if (!isnan(comparison.delta))
        add_lead(section, &words, query, comparison);
    return keep(section, &words);
}
