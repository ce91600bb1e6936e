#include "cli/argument.h"

#include "base/glyph.h"
#include "base/message.h"
#include "base/number.h"
#include "cli/synonyms.h"

static const char *nth(const char *const *words, size_t count, size_t index) {
    return index < count ? words[index] : nullptr;
}

const char *view_choice(size_t index) {
    return index < VIEW_COUNT ? VIEWS[index].name : nullptr;
}

const char *format_choice(size_t index) {
    return index < FORMAT_COUNT ? FORMATS[index].name : nullptr;
}

const char *metric_choice(size_t index) {
    static Dictionary names;
    if (!names.texts.count)
        query_list_names(&names);
    return index < names.texts.count ? names.texts.items[index].bytes : nullptr;
}

const char *normalize_choice(size_t index) {
    static const char *const WORDS[] = {"true", "pred", "all"};
    return nth(WORDS, COUNT_OF(WORDS), index);
}

const char *syntax_choice(size_t index) {
    static const char *const WORDS[] = {"table", "json", "logfmt", "matrix"};
    return nth(WORDS, COUNT_OF(WORDS), index);
}

const char *color_choice(size_t index) {
    static const char *const WORDS[] = {
        [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never"};
    return nth(WORDS, COUNT_OF(WORDS), index);
}

const char *zero_division_choice(size_t index) {
    static const char *const WORDS[] = {"0", "1", "nan"};
    return nth(WORDS, COUNT_OF(WORDS), index);
}

/* A choice that holds the whole word, as "roc_auc" holds "auc", is as near as one slip. */
const char *nearest_choice(Choices choices, Text word) {
    char lower[64] = {};
    for (size_t i = 0; i < MIN(word.size, sizeof lower - 1); i++)
        lower[i] = to_lower(word.bytes[i]);
    const char *nearest = nullptr, *choice;
    size_t least = 2 * (word.size / 3 + 2);
    for (size_t i = 0; (choice = choices(i)); i++) {
        size_t distance = 2 * text_distance(text_of(lower), text_of(choice));
        if (word.size > 2 && strstr(choice, lower))
            distance = MIN(distance, 3);
        if (distance < least) {
            least = distance;
            nearest = choice;
        }
    }
    return nearest;
}

[[noreturn]] static void reject(const Argument *argument, const char *expected) {
    message_fatal("--%s takes %s, not \"%s\"", argument->option, expected,
                  glyph_shown(argument->text).string);
}

static size_t choose(const Argument *argument, Text word) {
    Buffer all = {};
    const char *choice;
    for (size_t i = 0; (choice = argument->choices(i)); i++)
        if (text_equal_ignoring_case(word, text_of(choice)))
            return i;
    const char *const nearest = nearest_choice(argument->choices, word);
    if (nearest && word.size > 1)
        buffer_printf(&all, "did you mean %s? ", nearest);
    for (size_t i = 0; (choice = argument->choices(i)); i++)
        buffer_printf(&all, "%s%s", i ? ", " : "it takes ", choice);
    message_fatal("--%s: there is no \"%s\"; %s", argument->option, glyph_shown(word).string,
                  buffer_string(&all));
}

size_t argument_choice(const Argument *argument) {
    return choose(argument, argument->text);
}

void set_flag(const Argument *argument) {
    *(bool *)argument->field = true;
}

void set_text(const Argument *argument) {
    if (!argument->text.size)
        reject(argument, "a name");
    *(Text *)argument->field = argument->text;
}

void add_text(const Argument *argument) {
    Texts *const texts = argument->field;
    APPEND(*texts) = argument->text;
}

/* The items are read as a line of CSV, so quotes let one hold a comma. */
static void split_items(const Argument *argument, bool may_open_empty, Texts *items) {
    const Dialect dialect = dialect_of(',');
    Buffer line = {}, scratch = {};
    Cuts cuts = {};
    buffer_printf(&line, "%s\n", argument->text.bytes);
    pad_buffer(&line);
    const bool whole = split_record(dialect, buffer_text(&line), true, &cuts) == line.size;
    for (size_t i = 0; i + 1 < cuts.count; i++) {
        const Text item = field_text(cut_field(line.bytes, &cuts, i), &scratch);
        if (!whole || (!item.size && (i || !may_open_empty)))
            reject(argument, "a list with commas between its items");
        APPEND(*items) = arena_copy(&argument->config->arena, item);
    }
    buffer_free(&line);
    buffer_free(&scratch);
    release(cuts.items);
}

static void split_list(const Argument *argument, Texts *items) {
    split_items(argument, false, items);
}

void set_fields(const Argument *argument) {
    argument->config->fields.count = 0;
    split_items(argument, text_starts_with(argument->text, ","), &argument->config->fields);
}

/* A key that is given again adds nothing. */
void add_keys(const Argument *argument) {
    Texts *const keys = &argument->config->schema.keys, given = {};
    split_list(argument, &given);
    for (size_t i = 0; i < given.count; i++)
        if (!keys_include(keys, given.items[i].bytes))
            APPEND(*keys) = given.items[i];
    release(given.items);
    if (keys->count > MOST_KEYS)
        message_fatal("-g (--group) takes at most %d fields", MOST_KEYS);
}

void set_list(const Argument *argument) {
    Texts *const items = argument->field;
    items->count = 0;
    split_list(argument, items);
}

void add_renames(const Argument *argument) {
    if (memchr(argument->text.bytes, '=', argument->text.size))
        split_list(argument, &argument->config->renames);
    else
        APPEND(argument->config->rename_files) = argument->text;
}

/* A number with one of the space-separated `suffixes`, times that one's factor; else NaN. */
static double scaled(Text text, const char *suffixes, const double *factors) {
    size_t digits = text.size;
    while (digits && is_letter(text.bytes[digits - 1]))
        digits--;
    for (Text rest = text_of(suffixes); rest.bytes; factors++)
        if (text_equal_ignoring_case(text_cut(&rest, ' '), text_after(text, digits)))
            return number_parse((Text){text.bytes, digits}) * *factors;
    return NAN;
}

static bool is_whole(double number, double least) {
    return number >= least && number <= fmin(1e15, (double)(SIZE_MAX / 2)) && !is_fraction(number);
}

static size_t whole_from(const Argument *argument, double least, const char *expected) {
    const double number = number_parse(argument->text);
    if (!is_whole(number, least))
        reject(argument, expected);
    return (size_t)number;
}

void set_whole(const Argument *argument) {
    *(size_t *)argument->field = whole_from(argument, 0, "a whole number");
}

void set_count(const Argument *argument) {
    *(size_t *)argument->field = whole_from(argument, 1, "a whole number above 0");
}

void set_size(const Argument *argument) {
    static const double FACTORS[] = {1,      0x1p10, 0x1p10, 0x1p10, 0x1p20, 0x1p20,
                                     0x1p20, 0x1p30, 0x1p30, 0x1p30, 0x1p40};
    const double size = scaled(argument->text, " k kb kib m mb mib g gb gib t", FACTORS);
    if (!(size >= 1))
        reject(argument, "a size such as 512M or 4G");
    *(size_t *)argument->field = (size_t)fmin(size, (double)(SIZE_MAX / 2));
}

void set_number(const Argument *argument) {
    if (isnan(*(double *)argument->field = number_parse(argument->text)))
        reject(argument, "a number");
}

void set_span(const Argument *argument) {
    static const double FACTORS[] = {1e-3, 1, 60, 60, 3600, 86400};
    const double records = number_parse(argument->text);
    const double seconds = scaled(argument->text, "ms s m min h d", FACTORS);
    if (is_whole(records, 1))
        *(Span *)argument->field = (Span){.records = (size_t)records};
    else if (seconds >= 1e-3 && isfinite(seconds) &&
             text_end(argument->text)[-1] != 'M') /* no million */
        *(Span *)argument->field = (Span){.seconds = seconds};
    else
        reject(argument, "a number of records, or a time such as 500ms, 5s, 2m, 1h or 1d");
}

static Query query_from(const Argument *argument, Text name) {
    Query query;
    if (query_parse(&query, name))
        return query;
    Text class = name;
    const Text metric = text_cut(&class, ':');
    if (query_parse(&query, metric))
        message_fatal(
            "--%s: \"%s\" is no metric; a per-class metric takes a class, as in recall:fraud",
            argument->option, glyph_shown(name).string);
    if (query.metric < METRICS + METRIC_COUNT)
        message_fatal("--%s: %s has no such %s; cmx-metrics(7) says which have", argument->option,
                      query.metric->name,
                      query.bound     ? "interval"
                      : query.average ? "average"
                                      : "comparison");
    Buffer ours = {};
    const char *const nearest = synonyms_translate(&ours, metric)
                                    ? buffer_string(&ours)
                                    : nearest_choice(metric_choice, metric);
    message_fatal("--%s: there is no metric \"%s\"; %s%s%s--list-metrics shows them all",
                  argument->option, glyph_shown(metric).string, nearest ? "did you mean " : "",
                  nearest ? nearest : "", nearest ? "? " : "");
}

void set_query(const Argument *argument) {
    *(Query *)argument->field = query_from(argument, argument->text);
}

void add_queries(const Argument *argument) {
    Queries *const queries = argument->field;
    Texts names = {};
    split_list(argument, &names);
    for (size_t i = 0; i < names.count; i++)
        APPEND(*queries) = query_from(argument, names.items[i]);
    release(names.items);
}

void add_wanted_values(const Argument *argument) {
    ReportOptions *const options = argument->field;
    Texts names = {};
    split_list(argument, &names);
    for (size_t i = 0; i < names.count; i++) {
        if (!text_is(names.items[i], "time")) {
            APPEND(options->get) = query_from(argument, names.items[i]);
            continue;
        }
        if (options->gets_time)
            message_fatal("--%s takes time only once", argument->option);
        options->gets_time = true;
        options->queries_before_time = options->get.count;
    }
    release(names.items);
}

void add_condition(const Argument *argument) {
    Conditions *const conditions = argument->field;
    Condition condition;
    if (!condition_split(&condition, argument->text))
        reject(argument, "NAME OP NUMBER in quotes, such as 'recall>=0.8'");
    condition.query = query_from(argument, condition.query.name);
    APPEND(*conditions) = condition;
}

static Text separator_of(const Argument *argument) {
    return text_among(argument->text, "\\t tab") ? text_of("\t") : argument->text;
}

void set_delimiter(const Argument *argument) {
    const Text text = separator_of(argument);
    if (text.size != 1 || strchr("\"\r\n", text.bytes[0]))
        reject(argument, "one byte other than a quote or a line end");
    argument->config->schema.separator = text.bytes[0];
}

void set_header(const Argument *argument) {
    argument->config->schema.header =
        text_is(argument->text, "yes") ? HEADER_PRESENT : HEADER_ABSENT;
}

void set_kind(const Argument *argument) {
    argument->config->schema.task = text_is(argument->text, "scores") ? TASK_SCORES : TASK_LABELS;
}

void set_label_separator(const Argument *argument) {
    const Text text = separator_of(argument);
    if (!text.size || strpbrk(text.bytes, "\"\r\n"))
        reject(argument, "what stands between labels, such as ';'");
    argument->config->schema.set_separator = text;
}

void set_spans(const Argument *argument) {
    if (argument->text.size && !text_among(argument->text, "strict"))
        reject(argument, "=strict or nothing");
    argument->config->schema.task = argument->text.size ? TASK_STRICT_SPANS : TASK_SPANS;
}

void set_costs(const Argument *argument) {
    MetricOptions *const settings = &argument->config->settings;
    if (isnan(settings->fp_cost))
        settings->fp_cost = settings->fn_cost = 1;
    for (Text rest = argument->text; rest.bytes;) {
        Text value = text_cut(&rest, ',');
        const Text name = text_trim(text_cut(&value, '='));
        const double cost = value.bytes ? number_parse(text_trim(value)) : NAN;
        if (!text_among(name, "fp fn") || !isfinite(cost) || cost < 0)
            reject(argument, "costs from 0 up, such as fp=5,fn=500");
        const unsigned part = text_among(name, "fp") ? 1 : 2;
        double *const field = part == 1 ? &settings->fp_cost : &settings->fn_cost;
        if (*argument->parts_given & part && *field != cost)
            message_fatal("--cost gives %s twice; it takes one value", glyph_shown(name).string);
        *argument->parts_given |= part;
        *field = cost;
    }
}

void set_zero_division(const Argument *argument) {
    argument->config->settings.zero_division =
        (const double[]){0, 1, NAN}[argument_choice(argument)];
}

void add_views(const Argument *argument) {
    for (Text rest = argument->text; rest.bytes;)
        view_want(&argument->config->report,
                  (ViewId)choose(argument, text_trim(text_cut(&rest, ','))));
}

void set_normalize(const Argument *argument) {
    argument->config->report.normalize = (Normalize)(NORMALIZE_TRUE + argument_choice(argument));
}

void set_format(const Argument *argument) {
    argument->config->format = &FORMATS[argument_choice(argument)];
}

void set_digits(const Argument *argument) {
    set_whole(argument);
    argument->config->report.rounds_all = true;
}

void set_sort(const Argument *argument) {
    ReportOptions *const options = &argument->config->report;
    options->sort_reversed = text_starts_with(argument->text, "-");
    options->sort = query_from(argument, text_after(argument->text, options->sort_reversed));
}

void set_syntax(const Argument *argument) {
    argument->config->schema.syntax = text_of(syntax_choice(argument_choice(argument)));
}

void set_color(const Argument *argument) {
    argument->config->color = (Color)argument_choice(argument);
}
