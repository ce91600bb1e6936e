#include "report/watched.h"

#include "report/headline.h"

/* A condition joins the same figure if that has none, so that it is not shown twice. */
static void add(WatchedFigures *figures, Watched figure) {
    for (Watched *each = figures->items; each < figures->items + figures->count; each++)
        if (text_equal(each->query.name, figure.query.name) &&
            (!figure.condition ||
             (!each->condition && each->query.across == figure.query.across))) {
            *each = figure.condition ? figure : *each;
            return;
        }
    if (figures->count < MOST_WATCHED)
        figures->items[figures->count++] = figure;
}

static void add_named(WatchedFigures *figures, const char *name) {
    add(figures, (Watched){.query = query_named(name)});
}

/* The end of the groups that is the first to break the condition. */
static Across worst_end(const Condition *condition) {
    const unsigned side = condition->accepted & (IS_LESS | IS_GREATER);
    const bool wants_less =
        side == IS_LESS || (side != IS_GREATER && query_better(&condition->query) == BETTER_LOWER);
    return wants_less ? ACROSS_MAX : ACROSS_MIN;
}

static void add_conditions(WatchedFigures *figures, const Gate *gate, bool has_groups) {
    for (size_t i = 0; i < gate->required->count; i++) {
        const Condition *const condition = &gate->required->items[i];
        Watched figure = {condition->query, condition, gate->requirements[i].holds};
        if (has_groups && !figure.query.across)
            figure.query.across = worst_end(condition);
        add(figures, figure);
    }
}

/* The lead over the rival, in the metric that the comparison's verdict is about. */
static Query lead_over_rival(const Result *all) {
    static const char *const NAMES[] = {"delta_roc_auc", "delta_f1", "delta_micro_f1",
                                        "delta_macro_f1"};
    size_t i = 0;
    while (strcmp(NAMES[i] + strlen("delta_"), headline_of_models(all)) != 0) {
        i++;
        assert(i < COUNT_OF(NAMES));
    }
    return query_named(NAMES[i]);
}

/* Accuracy hides what happens to a rare class, so it never stands alone. */
static void add_usual(WatchedFigures *figures, const Result *all) {
    const bool is_asked = figures->count;
    const bool is_named = all->context->options->positive.size;
    const bool has_class =
        (is_named || all->context->classes.has_positive) && result_is_classified(all);
    if (has_class && (is_named || !is_asked)) {
        add_named(figures, "recall");
        add_named(figures, "precision");
    }
    if (is_asked)
        return;
    if (result_ranking(all)) {
        add_named(figures, "roc_auc");
    } else if (!has_class || !layout_is_plain(all)) {
        add_named(figures, layout_of(all)->trend);
        add_named(figures, "macro_f1");
    }
}

WatchedFigures watched_choose(const Evaluation *evaluation, const Queries *get, const Gate *gate,
                              const WatchedFigures *before) {
    const Result *const all = &evaluation->all;
    const bool lacks_truth = all->context->lacks_truth;
    WatchedFigures figures = {};
    for (size_t i = 0; i < get->count; i++)
        add(&figures, (Watched){.query = get->items[i]});
    add_conditions(&figures, gate, evaluation->groups.count);
    if (get->count)
        return figures;
    if (before->count && all->records == 0 && !lacks_truth) {
        for (size_t i = 0; i < before->count; i++)
            add(&figures, (Watched){.query = before->items[i].query});
        return figures;
    }
    if (all->rival && !lacks_truth && !all->rival->context->lacks_truth)
        add(&figures, (Watched){.query = lead_over_rival(all)});
    if (lacks_truth || (all->rival && all->context->pairing == RIVAL_UNPAIRED))
        add_named(&figures, all->rival ? "drift" : "missing");
    if (!lacks_truth)
        add_usual(&figures, all);
    if (all->context->has_late_truths)
        add_named(&figures, "pending");
    return figures;
}
