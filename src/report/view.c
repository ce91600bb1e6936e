#include "report/view.h"

#include "report/draft.h"
#include "report/findings.h"

/* A page draws a large matrix as a picture, which takes a pass over every cell. */
enum { MOST_CLASSES_DRAWN = 2000 };

const View VIEWS[] = {
    [VIEW_MATRIX] = {"matrix", add_matrix, .has_picture = true},
    [VIEW_CLASSES] = {"classes", .add = add_classes},
    [VIEW_SUMMARY] = {"summary", .add = add_summary},
    [VIEW_CONFUSIONS] = {"confusions", .add = add_confusions},
    [VIEW_CELLS] = {"cells", .add = add_cells},
    [VIEW_THRESHOLDS] = {"thresholds", add_thresholds, .needs_ranking = true},
    [VIEW_ROC] = {"roc", add_roc, .needs_ranking = true, .has_picture = true},
    [VIEW_PR] = {"pr", add_pr, .needs_ranking = true, .has_picture = true},
    [VIEW_CALIBRATION] = {"calibration", add_calibration, .needs_ranking = true,
                          .has_picture = true},
    [VIEW_GROUPS] = {"groups", .add = add_groups},
};

bool view_is_wanted(const ReportOptions *options, ViewId view) {
    for (size_t i = 0; i < options->view_count; i++)
        if (options->views[i] == view)
            return true;
    return false;
}

void view_want(ReportOptions *options, ViewId view) {
    if (!view_is_wanted(options, view))
        options->views[options->view_count++] = view;
}

static void add_values(Draft *draft) {
    const Queries *const queries = &draft->options->get;
    Table *const table = draft_table(draft, "get", "", queries);
    table_reserve(draft, table, 1);
    Value *const row = table_add_row(table);
    for (size_t i = 0; i < queries->count; i++)
        row[i] = result_value(&queries->items[i], draft->result);
}

/* It goes by the whole study, so that every group gets the same views. */
static void add_default_views(Draft *draft) {
    const Result *const all = &draft->result->study->all;
    const Audience audience = draft->options->audience;
    const Ranking *const ranking = result_ranking(all);
    if (audience == FOR_FIGURE) {
        (ranking ? add_roc : add_matrix)(draft);
        return;
    }
    if (!is_for_people(draft) || (all->records > 0 && result_is_classified(all))) {
        if (all->count <= (audience == FOR_PAGE ? MOST_CLASSES_DRAWN : MOST_CLASSES_SHOWN))
            add_matrix(draft);
        add_classes(draft);
        if (all->count > 2 || all->study->tally->setup.examples)
            add_confusions(draft);
    }
    add_summary(draft);
    if (ranking && is_for_people(draft) && !isnan(ranking->auc))
        add_best_thresholds(draft);
    if (ranking && audience == FOR_PAGE) {
        add_roc(draft);
        add_pr(draft);
        if (ranking_has_probabilities(ranking))
            add_calibration(draft);
    }
}

static Section close_section(Draft *draft) {
    const bool is_group = draft->result != &draft->result->study->all;
    Table *const tables = arena_allocate(draft->arena, draft->tables.count, sizeof *tables);
    for (size_t i = 0; i < draft->tables.count; i++)
        tables[i] = draft->tables.items[i];
    const Section section = {is_group, group_name(draft->result), tables, draft->tables.count};
    draft->tables.count = 0;
    return section;
}

static void add_wanted_views(Draft *draft) {
    const ReportOptions *const options = draft->options;
    if (options->get.count)
        add_values(draft);
    else if (draft->is_default)
        add_default_views(draft);
    for (size_t i = 0; i < options->view_count; i++)
        if (options->views[i] != VIEW_GROUPS)
            VIEWS[options->views[i]].add(draft);
}

static void add_counted(const Draft *draft, Buffer *title, double count, const char *one,
                        const char *many) {
    buffer_printf(title, "%s%s %s", title->size ? ", " : "", draft_count(draft, count).string,
                  count == 1 ? one : many);
}

static Text title_of(Draft *draft) {
    const Result *const all = draft->result;
    const Tally *const tally = all->study->tally;
    Buffer title = {0};
    add_counted(draft, &title, all->records, "record",
                tally->traits & TRAIT_WEIGHTED ? "records by weight" : "records");
    add_counted(draft, &title, draft_figure(draft, "classes"), "class", "classes");
    if (tally->setup.grouped)
        add_counted(draft, &title, (double)all->study->groups.count, "group", "groups");
    const Queries left_out = draft_queries(draft, "missing,bad,ignored");
    for (const Query *query = left_out.items; query < left_out.items + left_out.count; query++)
        if (query_value(query, all) > 0)
            add_counted(draft, &title, query_value(query, all), query->metric->name,
                        query->metric->name);
    if (draft->options->columns_read.size)
        buffer_printf(&title, "; %s", draft->options->columns_read.bytes);
    if (tally->traits & TRAIT_PARTIAL)
        buffer_add_string(&title, "; partial, since a limit was reached");
    const Text text = arena_copy(draft->arena, buffer_text(&title));
    buffer_free(&title);
    return text;
}

void document_build(Document *document, const Study *study, const ReportOptions *options) {
    *document = (Document){.partial = study->tally->traits & TRAIT_PARTIAL};
    Draft draft = {options, &study->all, &document->arena,
                   .is_default = !options->view_count && !options->get.count};
    Section *const sections =
        arena_allocate(draft.arena, study->groups.count + 1, sizeof *sections);
    document->sections = sections;
    if (is_for_people(&draft))
        document->title = title_of(&draft);
    if (is_for_people(&draft) && draft.is_default) {
        Text *const findings = arena_allocate(draft.arena, MOST_FINDINGS, sizeof *findings);
        document->findings = findings;
        document->finding_count = find_findings(&draft, findings);
    }

    const bool grouped = study->tally->setup.grouped;
    const bool overview = grouped && draft.is_default && is_for_people(&draft);
    if (overview || view_is_wanted(options, VIEW_GROUPS))
        add_groups(&draft);
    if (!grouped || options->audience == FOR_PROGRAM || (overview && options->audience == FOR_PAGE))
        add_wanted_views(&draft);
    if (draft.tables.count)
        sections[document->section_count++] = close_section(&draft);
    for (size_t i = 0; !overview && i < study->groups.count; i++) {
        draft.result = &study->groups.items[i];
        add_wanted_views(&draft);
        if (draft.tables.count)
            sections[document->section_count++] = close_section(&draft);
    }
    release(draft.tables.items);
}
