#include "report/view.h"

#include "report/findings.h"
#include "report/headline.h"
#include "report/keys.h"
#include "report/rounding.h"
#include "report/section.h"
#include "report/title.h"

/* A page draws a large matrix as a picture, which takes a pass over every cell. */
enum { MOST_CLASSES_DRAWN = 2000 };

const View VIEWS[] = {
    [VIEW_MATRIX] = {"matrix", view_add_matrix, .has_picture = true},
    [VIEW_CLASSES] = {"classes", .add = view_add_classes},
    [VIEW_SUMMARY] = {"summary", .add = view_add_summary},
    [VIEW_CONFUSIONS] = {"confusions", .add = view_add_confusions},
    [VIEW_CELLS] = {"cells", .add = view_add_cells},
    [VIEW_THRESHOLDS] = {"thresholds", view_add_thresholds, .needs_ranking = true},
    [VIEW_ROC] = {"roc", view_add_roc, .needs_ranking = true, .has_picture = true},
    [VIEW_PR] = {"pr", view_add_pr, .needs_ranking = true, .has_picture = true},
    [VIEW_CALIBRATION] = {"calibration", view_add_calibration, .needs_ranking = true,
                          .has_picture = true},
    [VIEW_COVERAGE] = {"coverage", view_add_coverage, .has_picture = true},
    [VIEW_GROUPS] = {"groups", view_add_groups, .has_picture = true},
    [VIEW_COMPARISON] = {"comparison", view_add_comparison, .has_picture = true},
};

bool view_is_wanted(const ReportOptions *options, ViewId view) {
    for (size_t i = 0; i < options->view_count; i++)
        if (options->views[i] == view)
            return true;
    return false;
}

bool view_wants_group_curves(const ReportOptions *options) {
    for (size_t i = 0; i < options->view_count; i++)
        if (VIEWS[options->views[i]].needs_ranking)
            return true;
    return options->audience == FOR_FIGURE || view_is_wanted(options, VIEW_COVERAGE);
}

bool view_wants_coverage(const ReportOptions *options) {
    return options->view_count ? view_is_wanted(options, VIEW_COVERAGE)
                               : options->audience == FOR_PAGE;
}

void view_want(ReportOptions *options, ViewId view) {
    if (!view_is_wanted(options, view))
        options->views[options->view_count++] = view;
}

static void add_values(SectionBuilder *section) {
    const Queries *const queries = &section->options->get;
    Table *const table = section_table(section, "get", "", queries);
    section_reserve_rows(section, table, 1);
    Value *const row = section_add_row(table);
    for (size_t i = 0; i < queries->count; i++)
        row[i] = section_measure(&queries->items[i], section->result);
}

static void add_default_curves(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    const Ranking *const ranking = result_ranking(all);
    if (ranking) {
        view_add_roc(section);
        view_add_pr(section);
    }
    if (ranking && ranking_has_probabilities(ranking))
        view_add_calibration(section);
    if (all->confidence)
        view_add_coverage(section);
}

static void add_default_tables(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    const bool is_page = section->options->audience == FOR_PAGE;
    const Ranking *const ranking = result_ranking(all);
    if (!section_is_for_people(section) || (all->records > 0 && result_is_classified(all))) {
        if (layout_of(all)->shows_matrix &&
            all->count <= (is_page ? MOST_CLASSES_DRAWN : MOST_CLASSES_SHOWN))
            view_add_matrix(section);
        view_add_classes(section);
        if (!all->context->lacks_swaps &&
            (all->count > 2 || !layout_of(all)->shows_matrix || all->context->examples_wanted))
            view_add_confusions(section);
    }
    view_add_summary(section);
    if (ranking && section_is_for_people(section) && !isnan(ranking->auc))
        view_add_best_thresholds(section);
    if (is_page)
        add_default_curves(section);
}

/* It goes by the whole evaluation, so that every group gets the same views. */
static void add_default_views(SectionBuilder *section) {
    const Result *const all = &section->evaluation->all;
    if (headline_is_drift(section)) {
        view_add_predictions(section);
        return;
    }
    if (section->options->audience == FOR_FIGURE)
        (result_ranking(all) ? view_add_roc : view_add_matrix)(section);
    else
        add_default_tables(section);
    if (all->rival && (all->records > 0 || !section_is_for_people(section)))
        view_add_comparison(section);
}

static TableRank rank_of(const Table *table) {
    if (table->quotes || text_among(text_of(table->name), "positive summary by_group predictions"))
        return RANK_ASKED;
    if (text_among(text_of(table->name), "comparison group_comparison"))
        return RANK_KEY;
    const bool is_small_matrix = table->shape == SHAPE_MATRIX && table->rows <= FEW_ROWS;
    return is_small_matrix || text_among(text_of(table->name), "classes confusions") ? RANK_DETAIL
                                                                                     : RANK_EXTRA;
}

static Section close_section(SectionBuilder *section) {
    const bool is_group = section->result != &section->evaluation->all;
    Table *const tables = arena_allocate(section->arena, section->tables.count, sizeof *tables);
    for (size_t i = 0; i < section->tables.count; i++) {
        tables[i] = section->tables.items[i];
        tables[i].rank = section->is_default ? rank_of(&tables[i]) : RANK_ASKED;
        if (section->options->rounds_all && !section_is_for_people(section))
            tables[i] = rounding_apply(section->arena, &tables[i], section->options->digits);
    }
    Section closed = {is_group, .tables = tables, .table_count = section->tables.count};
    if (is_group) {
        closed.group = keys_describe(section->arena, section->result);
        closed.keys = keys_of(section->arena, section->result);
    }
    section->tables.count = 0;
    return closed;
}

static void add_wanted_views(SectionBuilder *section) {
    const ReportOptions *const options = section->options;
    if (options->get.count)
        add_values(section);
    else if (section->is_default)
        add_default_views(section);
    for (size_t i = 0; i < options->view_count; i++)
        if (options->views[i] != VIEW_GROUPS)
            VIEWS[options->views[i]].add(section);
}

/* Whether a row or a point for each group takes the place of its section. */
static bool is_overview(const SectionBuilder *section) {
    const ResultContext *const context = section->evaluation->context;
    return context->is_grouped && section->is_default &&
           (section_is_for_people(section) ||
            (section->options->audience == FOR_FIGURE && context->key_step > 0));
}

static bool is_answered_at_once(const SectionBuilder *section) {
    return is_overview(section) ||
           queries_are_across(section->options->get.items, section->options->get.count);
}

static void add_overall_views(SectionBuilder *section) {
    const Result *const all = section->result;
    const ReportOptions *const options = section->options;
    if (!all->context->is_grouped || (options->get.count && is_answered_at_once(section))) {
        add_wanted_views(section);
        return;
    }
    const bool overview = is_overview(section), is_pooled = !keys_are_models(all->context);
    const bool is_for_program = section_is_for_programs(section);
    const bool is_listed = view_is_wanted(options, VIEW_GROUPS);
    if (overview || is_listed || (is_for_program && section->is_default && !is_pooled))
        view_add_groups(section);
    if (is_for_program && (is_listed || section->is_default))
        view_add_spread(section);
    if (overview && section_is_for_people(section) && all->rival && all->records > 0)
        view_add_group_comparison(section);
    if (is_pooled && (is_for_program || (overview && options->audience == FOR_PAGE)))
        add_wanted_views(section);
}

/* Records change sides when it moves, as --best and the default may with the scores. */
static bool has_fixed_threshold(const ResultContext *context) {
    return !context->options->best && context->reason != THRESHOLD_MOVED &&
           (!context->task->needs_threshold || !isnan(context->options->threshold) ||
            !isnan(context->counted_threshold));
}

void document_build(Document *document, const Evaluation *evaluation,
                    const ReportOptions *options) {
    *document = (Document){.partial = evaluation->context->is_partial,
                           .last_record_at = evaluation->context->last_record_at,
                           .counts_only_grow =
                               !options->forgets && has_fixed_threshold(evaluation->context)};
    SectionBuilder section = {options, evaluation, &evaluation->all, &document->arena,
                              .is_default = !options->view_count && !options->get.count};
    Section *const sections =
        arena_allocate(section.arena, evaluation->groups.count + 1, sizeof *sections);
    document->sections = sections;
    document->key_names = keys_name(section.arena, evaluation->context);
    document->is_grouped = evaluation->context->is_grouped;
    document->key_count = keys_count(evaluation->context);
    if (section_is_for_people(&section))
        document->title = title_of(&section);
    if (section_is_for_people(&section) && section.is_default) {
        Text *const findings = arena_allocate(section.arena, MOST_FINDINGS, sizeof *findings);
        document->findings = findings;
        document->finding_count = findings_collect(&section, findings);
    }

    add_overall_views(&section);
    if (section.tables.count)
        sections[document->section_count++] = close_section(&section);
    for (size_t i = 0; !is_answered_at_once(&section) && i < evaluation->groups.count; i++) {
        section.result = &evaluation->groups.items[i];
        add_wanted_views(&section);
        if (section.tables.count)
            sections[document->section_count++] = close_section(&section);
    }
    release(section.tables.items);
}
