#include "report/title.h"

#include "report/likeness.h"
#include "report/section.h"

static void add_counted(const SectionBuilder *section, Buffer *title, double count, Noun noun) {
    buffer_printf(title, "%s%s %s", title->size ? ", " : "", section_count(section, count).string,
                  count == 1 ? noun.one : noun.many);
}

static void add_records(const SectionBuilder *section, Buffer *title) {
    const Result *const all = section->result;
    const ReportLayout *const layout = layout_of(all);
    add_counted(section, title, all->records,
                likeness_of_tags(all) ? (Noun){"token", "tokens"} : layout->record);
    if (all->context->is_weighted && all->records != 1)
        buffer_add_string(title, " by weight");
    if (all->context->task->cases == CASE_SENTENCE)
        add_counted(section, title, all->cases.sentences, (Noun){"sentence", "sentences"});
    add_counted(section, title, section_figure(section, "classes"), layout->class);
}

/* The figures that conlleval opens with. */
static void add_spans(const SectionBuilder *section, Buffer *title) {
    const Result *const all = section->result;
    double spans = 0, found = 0, right = 0;
    for (const ClassCounts *type = all->entries; type < all->entries + all->count; type++) {
        spans += type->support;
        found += type->tp + type->fp;
        right += type->tp;
    }
    buffer_printf(title, "; %s: %s true, %s found, %s correct", all->context->task->description,
                  section_count(section, spans).string, section_count(section, found).string,
                  section_count(section, right).string);
}

/* The tables show the other tasks for what they are. */
static void add_task(const SectionBuilder *section, Buffer *title) {
    const Result *const all = section->result;
    const Task *const task = all->context->task;
    if (task->cases == CASE_SENTENCE && !all->context->lacks_truth)
        add_spans(section, title);
    else if (task->cases != CASE_LABEL || (task->has_ranks && task->reads_label))
        buffer_printf(title, "; %s", task->description);
    if (task->cases == CASE_SET && !isnan(all->threshold))
        buffer_printf(title, ", at threshold %s", numeral_exact(all->threshold).string);
}

Text title_of(SectionBuilder *section) {
    const Result *const all = section->result;
    Buffer title = {};
    const bool lacks_truth = all->context->lacks_truth;
    if (lacks_truth)
        add_counted(section, &title, all->missing,
                    (Noun){"prediction with no truth", "predictions with no truth"});
    else
        add_records(section, &title);
    if (all->context->is_grouped)
        add_counted(section, &title, (double)section->evaluation->groups.count,
                    (Noun){"group", "groups"});
    const Queries left_out =
        section_queries(section, lacks_truth ? "bad,ignored" : "pending,missing,bad,ignored");
    for (const Query *query = left_out.items; query < left_out.items + left_out.count; query++)
        if (query_value(query, all) > 0)
            add_counted(section, &title, query_value(query, all),
                        (Noun){query->metric->name, query->metric->name});
    add_task(section, &title);
    if (section->options->columns_read.size)
        buffer_printf(&title, "; %s", section->options->columns_read.bytes);
    if (all->context->is_partial)
        buffer_add_string(&title, "; partial, since the reading was cut short");
    const Text text = arena_copy(section->arena, buffer_text(&title));
    buffer_free(&title);
    return text;
}
