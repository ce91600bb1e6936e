/* What can be said of predictions that have no truth: how they are shared out, and their drift. */
#include "report/section.h"
#include "report/verdict.h"

enum { FEW_LABELS = 10 };

typedef struct {
    double weight, shares[2]; /* ours, and the rival's */
} LabelShares;

static void share_out(const Result *result, size_t side, Dictionary *labels, LabelShares *rows) {
    double total = 0;
    for (size_t i = 0; i < result->predicted.count; i++)
        total += result->predicted.items[i].weight;
    for (size_t i = 0; i < result->predicted.count; i++) {
        const Predicted each = result->predicted.items[i];
        LabelShares *const row = &rows[dictionary_intern(labels, each.label->text)];
        row->shares[side] = each.weight / total;
        row->weight += side ? 0 : each.weight;
    }
}

/* The labels to show: all in their order, or those whose shares moved most. */
static Keyed *order_labels(const LabelShares *rows, size_t count, bool by_change) {
    Keyed *const order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (Keyed){by_change ? ~key_of(fabs(rows[i].shares[0] - rows[i].shares[1])) : 0,
                           (double)i};
    sort_keyed(order, count);
    return order;
}

static void add_shares(SectionBuilder *section) {
    const Result *const result = section->result, *const rival = result->rival;
    const bool has_rival = section->evaluation->all.rival;
    Dictionary labels = {};
    LabelShares *const rows =
        allocate(result->predicted.count + (rival ? rival->predicted.count : 0), sizeof *rows);
    share_out(result, 0, &labels, rows);
    if (rival)
        share_out(rival, 1, &labels, rows);
    const size_t count = labels.texts.count, top = section->options->top;
    const bool crowded = section->options->audience == FOR_READER && count > MOST_CLASSES_SHOWN;
    const size_t shown = top ? MIN(top, count) : crowded ? FEW_LABELS : count;
    Keyed *const order = order_labels(rows, count, shown < count);
    Table *const table =
        section_table(section, "predictions",
                      has_rival ? "pred,count,share,rival,delta" : "pred,count,share", nullptr);
    section_reserve_rows(section, table, shown);
    for (size_t i = 0; i < shown; i++) {
        const size_t label = (size_t)order[i].value;
        const double *const shares = rows[label].shares;
        Value *const row = section_add_row(table);
        row[0] = text_value(arena_copy(section->arena, labels.texts.items[label]));
        row[1] = number_value(VALUE_COUNT, rows[label].weight);
        row[2] = number_value(VALUE_REAL, shares[0]);
        if (has_rival) {
            row[3] = number_value(VALUE_REAL, rival ? shares[1] : NAN);
            row[4] = number_value(VALUE_REAL, rival ? shares[0] - shares[1] : NAN);
        }
    }
    if (section_is_for_people(section) && shown < count)
        table->postscript =
            arena_printf(section->arena, "the %zu of %zu labels %s; --top sets how many", shown,
                         count, rival ? "that moved most" : "most predicted");
    if (section_is_for_people(section) && rival)
        table->caption = arena_printf(section->arena, "against %s", verdict_rival(section));
    release(order);
    release(rows);
    dictionary_free(&labels);
}

void view_add_predictions(SectionBuilder *section) {
    if (!section->result->context->task->needs_threshold)
        add_shares(section);
    view_add_summary(section);
}
