#undef _XOPEN_SOURCE /* which would hide the processor count on macOS and the BSDs */
#define _DEFAULT_SOURCE
#include "cli/config.h"

#include "base/glyph.h"
#include "base/message.h"
#include "base/numeral.h"
#include "cli/parse.h"
#include "cli/renames.h"
#include "detect/ids.h"
#include "run/file.h"

#include <unistd.h>

/* More threads than this mostly wait for memory, and each costs a tally. */
enum { USUAL_MOST_JOBS = 8, MOST_EXAMPLES_SHOWN = 1000, LEAST_SLACK = 4 << 20 };

enum { USUAL_TOP_K = 2 };

static void check_ranges(const Config *config) {
    const MetricOptions *const settings = &config->settings;
    if (!(settings->confidence > 0 && settings->confidence < 1))
        message_fatal("--confidence takes a level between 0 and 1, such as 0.95");
    if (settings->beta < 0 || settings->beta > 1e100)
        message_fatal("--beta takes a number from 0 to 1e100");
    if (config->schema.has_logits && (settings->threshold < 0 || settings->threshold > 1) &&
        isfinite(settings->threshold))
        message_fatal("with --logits, -t (--threshold) takes a probability, from 0 to 1");
    if (config->digits > MOST_DIGITS)
        message_fatal("--digits takes at most %d", MOST_DIGITS);
    if (config->worker.setup.bins > MOST_BINS)
        message_fatal("--bins takes at most %d", MOST_BINS);
    if (config->worker.setup.examples > MOST_EXAMPLES_SHOWN)
        message_fatal("--examples takes at most %d", MOST_EXAMPLES_SHOWN);
}

static bool has_rival(const Config *config) {
    return config->rival_file.size || config->schema.fields[ROLE_VERSUS].size;
}

static void resolve_fields(Config *config) {
    const Texts fields = config->fields;
    SchemaOptions *const schema = &config->schema;
    const bool has_probs = schema->fields[ROLE_PROBS].size;
    if (has_probs && fields.count > 1)
        message_fatal("with --probs, -f (--fields) names the truth alone");
    if (fields.count > 3 || (fields.count == 1 && !has_probs && !config->truth_file.size))
        message_fatal("-f (--fields) takes TRUE,PRED or TRUE,SCORE or TRUE,PRED,SCORE");
    if (fields.count == 3 && schema->fields[ROLE_TOP_SCORE].size)
        message_fatal("with --top-score, -f (--fields) takes TRUE,PRED");
    if (fields.count == 3 && (!isnan(config->settings.threshold) || config->best.metric))
        message_fatal(
            "-t (--threshold) and --best cannot be used with -f TRUE,PRED,SCORE, whose matrix "
            "comes from PRED; use -f TRUE,SCORE");
    for (size_t i = 0; i < fields.count; i++)
        schema->fields[ROLE_TRUTH + i] = fields.items[i];
    if (fields.count == 1 && !has_probs)
        schema->fields[ROLE_PRED] = fields.items[0];
    schema->lacks_truth = fields.count && !fields.items[0].size;
    if (schema->lacks_truth && config->truth_file.size)
        message_fatal("-f ,PRED says that there is no truth, so it cannot be used with --truth");
    if (schema->lacks_truth && !has_rival(config) && config->format->audience != FOR_MERGING)
        message_fatal("-f ,PRED reads no truth, so it needs --against or --versus for the drift, "
                      "or -F counts");
}

/* The first key stands for them all until the input shows what they are. */
static void resolve_keys(Config *config) {
    const Texts keys = config->schema.keys;
    TallySetup *const setup = &config->worker.setup;
    setup->keys = keys;
    setup->grouped = keys.count;
    if (!keys.count)
        return;
    config->schema.fields[ROLE_GROUP] = keys.items[0];
    setup->key_step = (double)key_parse(keys.items[0], nullptr).step.seconds;
}

static void resolve_rewriting(Config *config) {
    Rewriting *const rewriting = &config->rewriting;
    rewriting->folding = config->settings.folding;
    for (size_t i = 0; i < config->renames.count; i++)
        renames_add_pair(rewriting, config->renames.items[i]);
    for (size_t i = 0; i < config->rename_files.count; i++)
        renames_add_file(rewriting, config->rename_files.items[i].bytes);
    Buffer why = {};
    if (config->pattern.size && !rewriting_set_pattern(rewriting, config->pattern.bytes, &why))
        message_fatal("--extract takes a POSIX extended regular expression, not \"%s\": %s",
                      glyph_shown(config->pattern).string, buffer_string(&why));
    if (config->answers.count)
        rewriting->answers = answers_new(&config->answers);
    if (rewriting->pattern || rewriting->answers || rewriting->new_names.count)
        config->schema.rewriting = rewriting;
}

/* Beside a finished file of truths or a rival, --id pairs the files instead. */
static void resolve_late_truths(Config *config) {
    SchemaOptions *const schema = &config->schema;
    const bool is_live = config->follows || span_is_set(config->wait);
    if (config->wait.records)
        message_fatal("--wait takes a time, such as 90s, 2h or 7d");
    if (config->truth_file.size && span_is_set(config->wait) && !config->follows)
        message_fatal("--wait with --truth needs --follow; finished files are paired whole");
    config->assumes_id = config->truth_file.size && config->follows && !schema->ids.count;
    if (config->assumes_id)
        APPEND(schema->ids) = text_of("id");
    schema->has_late_truths =
        schema->ids.count && (is_live || !(config->truth_file.size || config->rival_file.size));
    if (!schema->has_late_truths)
        return;
    if (ids_are_positions(schema))
        message_fatal("--id @line needs --truth or --against, and no --follow; a truth that comes "
                      "late is paired by a field");
    if (schema->ids.count > 1 && !config->truth_file.size)
        message_fatal("--id takes one field where truths and predictions share a stream");
    if (config->truth_file.size && config_has_models(config))
        message_fatal("-g @file cannot be used with --truth and --follow; follow each model in a "
                      "cmx of its own");
    if (schema->lacks_truth)
        message_fatal("-f ,PRED says that there is no truth, so none can be waited for with --id");
    config->worker.awaits_keys =
        !config->truth_file.size &&
        (config->follows || config->state_file.size || span_is_set(config->every));
}

static void resolve_reading(Config *config) {
    if (!config->inputs.count)
        APPEND(config->inputs) = text_of("-");
    resolve_fields(config);
    resolve_keys(config);
    resolve_late_truths(config);
    resolve_rewriting(config);
    config->schema.classes = config->settings.classes;
    config->schema.folding = config->settings.folding;

    WorkerOptions *const worker = &config->worker;
    worker->stages =
        (StageOptions){config->settings.ignored, config->window.records || config->every.records};
    worker->is_journaled = config->window.records;
    worker->doubts_torn_line = config->state_file.size;
    worker->setup.versus = config->schema.fields[ROLE_VERSUS].size;
    worker->setup.threshold = config->settings.threshold;
    const size_t bins = worker->setup.bins;
    worker->setup.bins = MIN(MAX(bins ? bins : DEFAULT_BINS, config->window.records), MOST_BINS);
    config->settings.usual_bins = bins ? 0 : worker->setup.bins;

    if (!config->jobs) {
        const long processors = sysconf(_SC_NPROCESSORS_ONLN);
        config->jobs = (size_t)MIN(MAX(processors, 1), USUAL_MOST_JOBS);
    }
    config->jobs = MIN(config->jobs, MOST_JOBS);
    memory_set_ceiling(config->max_memory + MAX(config->max_memory / 8, LEAST_SLACK));
}

static void load_costs(Config *config) {
    Buffer text = {};
    file_read_whole(config->cost_file.bytes, &text);
    const size_t line = costs_parse(&config->costs, buffer_text(&text));
    buffer_free(&text);
    if (line)
        message_fatal("%s:%zu: not a cost; --cost-file takes lines of: true pred cost",
                      config->cost_file.bytes, line);
    config->settings.costs = &config->costs;
}

static void check_covered(const char *option, const Query *query) {
    if (!metric_follows_coverage(query->metric))
        message_fatal("%s: only coverage, accuracy and error_rate vary with the coverage, not %s",
                      option, glyph_shown(query->name).string);
}

static void check_trial(const Config *config, const char *option, const Query *query) {
    const MetricBasis basis = query->metric->basis;
    if (query->subject || query->across || query_needs_rival(query))
        message_fatal("%s takes a metric of one model and all its records, such as f1, not %s",
                      option, glyph_shown(query->name).string);
    if (query_is_resampled(query))
        message_fatal("%s cannot take %s, whose interval would be resampled at every threshold",
                      option, glyph_shown(query->name).string);
    if (config->settings.abstains)
        check_covered(option, query);
    else if (basis != FROM_MATRIX && basis != FROM_OUTCOMES)
        message_fatal("%s takes a metric of the matrix, such as f1, not %s", option,
                      glyph_shown(query->name).string);
}

static void resolve_metrics(Config *config) {
    MetricOptions *const settings = &config->settings;
    config->schema.wants_ranks = settings->top_k;
    settings->top_k = settings->top_k ? settings->top_k : USUAL_TOP_K;
    if (config->cost_file.size)
        load_costs(config);
    if (!config->best.metric)
        return;
    settings->abstains =
        query_varies_coverage(&config->best, config->given.items, config->given.count);
    if (!settings->abstains &&
        (config->schema.fields[ROLE_PROBS].size || config->schema.fields[ROLE_TOP_SCORE].size))
        message_fatal("--best cannot be used with --probs or --top-score, except for the coverage, "
                      "as in --best coverage --given 'accuracy>=0.98'");
    check_trial(config, "--best", &config->best);
    if (config->best.metric->better == BETTER_NEITHER)
        message_fatal("--best: %s is better neither higher nor lower",
                      glyph_shown(config->best.name).string);
    for (size_t i = 0; i < config->given.count; i++)
        check_trial(config, "--given", &config->given.items[i].query);
    settings->best = &config->best;
    settings->given = config->given.items;
    settings->given_count = config->given.count;
}

/* Saved counts may hold a rival or groups of their own. */
static void check_answerable(const Config *config, const char *option, const Query *query) {
    if (query_needs_rival(query) && !has_rival(config) && !config->merge)
        message_fatal("%s: %s needs --against or --versus", option,
                      glyph_shown(query->name).string);
    if (query->across && !config->worker.setup.grouped && !config->merge)
        message_fatal("%s: %s needs -g (--group)", option, glyph_shown(query->name).string);
}

static void check_queries(const Config *config) {
    const ReportOptions *const options = &config->report;
    if (options->gets_time && !options->get.count)
        message_fatal("--get needs a metric beside time, as in --get time,accuracy");
    for (size_t i = 0; i < options->get.count; i++)
        check_answerable(config, "--get", &options->get.items[i]);
    for (size_t i = 0; i < options->columns.count; i++)
        check_answerable(config, "--columns", &options->columns.items[i]);
    for (size_t i = 0; i < config->required.count; i++)
        check_answerable(config, "--require", &config->required.items[i].query);
    if (!options->sort.metric)
        return;
    if (options->sort.across)
        message_fatal("--sort cannot take %s, which is the same for every group",
                      glyph_shown(options->sort.name).string);
    check_answerable(config, "--sort", &options->sort);
}

static void check_per_class(const char *option, const Query *query) {
    if (!view_classes_take(query))
        message_fatal(
            "%s: the table of classes takes plain per-class metrics, such as recall, not %s",
            option, glyph_shown(query->name).string);
}

static void resolve_views(Config *config) {
    ReportOptions *const options = &config->report;
    if (options->normalize)
        view_want(options, VIEW_MATRIX);
    if (config->worker.setup.examples && config->worker.setup.grouped && !options->view_count &&
        config->format->audience == FOR_READER) {
        view_want(options, VIEW_GROUPS);
        if (has_rival(config))
            view_want(options, VIEW_COMPARISON);
    }
    if (options->sort.metric && options->view_count && !view_is_wanted(options, VIEW_CLASSES) &&
        !view_is_wanted(options, VIEW_GROUPS))
        message_fatal(
            "--sort orders only the classes and groups views; use -F tsv and sort(1) for others");
    if (config->worker.setup.examples && options->view_count)
        view_want(options, VIEW_CONFUSIONS);
    if (view_is_wanted(options, VIEW_GROUPS) && !config->worker.setup.grouped && !config->merge)
        message_fatal("the groups view needs -g (--group)");
    if (view_is_wanted(options, VIEW_COMPARISON) && !has_rival(config) && !config->merge)
        message_fatal("the comparison view needs --against or --versus");
    const bool by_class = options->view_count ? view_is_wanted(options, VIEW_CLASSES)
                                              : !config->worker.setup.grouped && !config->merge;
    for (size_t i = 0; by_class && i < options->columns.count; i++)
        check_per_class("--columns", &options->columns.items[i]);
    for (size_t i = 0; view_is_wanted(options, VIEW_COVERAGE) && i < options->columns.count; i++)
        check_covered("--columns", &options->columns.items[i]);
    if (by_class && options->sort.metric)
        check_per_class("--sort", &options->sort);
    options->digits = (int)config->digits;
}

static void resolve_format(Config *config) {
    const Format *const format = config->format;
    ReportOptions *const options = &config->report;
    if (options->get.count && format != FORMATS && format->audience != FOR_SPREADSHEET)
        message_fatal("--get cannot be used with -F %s: it prints bare values", format->name);
    if (config->worker.setup.examples && !format->shows_quotes)
        message_fatal("--examples cannot be used with -F %s; use text, markdown, html or json",
                      format->name);
    if (config->watch && format != FORMATS)
        message_fatal("--watch cannot be used with -F %s; use --every", format->name);
    if (format->audience == FOR_MERGING && span_is_set(config->every) && !config->reset &&
        !config->output_file.size)
        message_fatal(
            "-F counts with --every would repeat earlier records; add --reset, or -o FILE");
    if (format->audience == FOR_MERGING && config->merge && !isnan(config->settings.threshold))
        message_fatal(
            "-t (--threshold) cannot be used with --merge -F counts; give it where lines are "
            "counted");
    for (size_t i = 0; format->audience == FOR_FIGURE && i < options->view_count; i++)
        if (!VIEWS[options->views[i]].has_picture)
            message_fatal(
                "-F %s cannot draw the %s view; choose matrix, roc, pr, calibration, coverage, "
                "groups or comparison",
                format->name, VIEWS[options->views[i]].name);
    if (options->get.count) {
        config->format = format == FORMATS ? format_named("tsv") : format;
        config->bare = true;
    }
    options->audience = config->format->audience;
    config->worker.setup.skips_coverage =
        !view_wants_coverage(options) && !config->settings.abstains &&
        !config->settings.ignored.count && !config->state_file.size &&
        options->audience != FOR_MERGING;
}

void config_init(Config *config, int argc, char **argv) {
    *config = (Config){
        .max_memory = MIN((size_t)1 << 31, SIZE_MAX / 2),
        .settings =
            {.threshold = NAN, .fp_cost = NAN, .fn_cost = NAN, .beta = 1, .confidence = 0.95},
        .format = FORMATS,
        .digits = 4,
    };
    parse_command_line(config, argc, argv);
    if (config->watch && !span_is_set(config->every))
        config->every.seconds = 1;
    check_ranges(config);
    resolve_reading(config);
    resolve_metrics(config);
    check_queries(config);
    resolve_views(config);
    resolve_format(config);
}

void config_free(Config *config) {
    void *const lists[] = {config->inputs.items,           config->fields.items,
                           config->settings.classes.items, config->settings.excluded.items,
                           config->settings.ignored.items, config->given.items,
                           config->required.items,         config->report.get.items,
                           config->report.columns.items,   config->schema.filters.items,
                           config->schema.ids.items,       config->renames.items,
                           config->rename_files.items,     config->answers.items,
                           config->schema.keys.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        release(lists[i]);
    rewriting_free(&config->rewriting);
    costs_free(&config->costs);
    arena_free(&config->arena);
}
