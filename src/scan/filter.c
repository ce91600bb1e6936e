#include "scan/filter.h"

#include "base/glyph.h"
#include "base/label.h"
#include "base/number.h"
#include "scan/syntax.h"

enum { MOST_VERDICTS = 4096 };

/* Longer ones come before those that they start with. */
static const struct {
    const char *spelling;
    unsigned accepts;
} OPERATORS[] = {
    {"!=", IF_LESS | IF_GREATER},
    {"<=", IF_LESS | IF_EQUAL},
    {">=", IF_GREATER | IF_EQUAL},
    {"==", IF_EQUAL},
    {"=~", IF_MATCHING},
    {"=", IF_EQUAL},
    {"<", IF_LESS},
    {">", IF_GREATER},
    {"~", IF_MATCHING},
};

static int compile(regex_t *pattern, Text source) {
    Buffer string = {};
    buffer_add(&string, source);
    const int error = regcomp(pattern, buffer_string(&string), REG_EXTENDED | REG_NOSUB);
    buffer_free(&string);
    return error;
}

static bool check_pattern(Text source, Buffer *why) {
    regex_t pattern;
    const int error = compile(&pattern, source);
    if (!error) {
        regfree(&pattern);
        return true;
    }
    char cause[128];
    regerror(error, &pattern, cause, sizeof cause);
    buffer_printf(why, "--where: \"%s\" is no extended regular expression: %s",
                  glyph_shown(source).string, cause);
    return false;
}

static bool split_condition(Filter *filter, Text condition) {
    for (Text rest = condition; rest.size; rest = text_after(rest, 1))
        for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
            if (text_starts_with(rest, OPERATORS[i].spelling)) {
                const Text value = text_trim(text_after(rest, strlen(OPERATORS[i].spelling)));
                *filter = (Filter){text_trim(text_between(condition.bytes, rest.bytes)),
                                   OPERATORS[i].accepts, value, number_parse(value)};
                return filter->name.size && text_end(filter->name)[-1] != '!';
            }
    return false;
}

bool filter_parse(Filter *filter, Text condition, Buffer *why) {
    if (split_condition(filter, condition))
        return filter->accepts != IF_MATCHING || check_pattern(filter->value, why);
    buffer_printf(why,
                  "--where takes FIELD OP VALUE, not \"%s\"; OP is =, !=, <, <=, >, >= or ~, and "
                  "the shell needs quotes around < and >",
                  glyph_shown(condition).string);
    return false;
}

void filter_open(FilterTest *test, const Layout *layout, const Filter *filter) {
    *test = (FilterTest){layout, filter, .has_pattern = filter->accepts == IF_MATCHING};
    cache_init(&test->verdicts);
    const int error = test->has_pattern ? compile(&test->pattern, filter->value) : 0;
    assert(!error);
    (void)error;
}

void filter_close(FilterTest *test) {
    if (test->has_pattern)
        regfree(&test->pattern);
    cache_free(&test->verdicts);
    buffer_free(&test->scratch);
    buffer_free(&test->string);
}

static bool asks_for_order(const Filter *filter) {
    return !(filter->accepts & IF_LESS) != !(filter->accepts & IF_GREATER);
}

/* NaN is in no order. */
static unsigned order_of_numbers(double a, double b) {
    return (unsigned)((a < b) * IF_LESS | (a == b) * IF_EQUAL | (a > b) * IF_GREATER);
}

static unsigned order_of_texts(Text a, Text b) {
    const int order = memcmp(a.bytes, b.bytes, MIN(a.size, b.size));
    return order ? order_of_numbers(order, 0) : order_of_numbers((double)a.size, (double)b.size);
}

/* Long ids that differ may round to one number. */
static bool is_equal(const Filter *filter, Text text) {
    return text_equal(text, filter->value) ||
           (fabs(filter->number) < 0x1p53 && number_parse(label_trim(text)) == filter->number) ||
           (label_is_boolean(text) && text_equal_ignoring_case(text, filter->value));
}

bool filter_accepts_number(const Filter *filter, double number) {
    return filter->accepts & order_of_numbers(number, filter->number);
}

bool filter_holds(FilterTest *test, Text text) {
    const Filter *const filter = test->filter;
    if (filter->accepts == IF_MATCHING) {
        test->string.size = 0;
        buffer_add(&test->string, text);
        return regexec(&test->pattern, buffer_string(&test->string), 0, nullptr, 0) == 0;
    }
    if (!asks_for_order(filter))
        return is_equal(filter, text) == (filter->accepts == IF_EQUAL);
    if (!isnan(filter->number))
        return filter_accepts_number(filter, number_parse(label_trim(text)));
    return text.size && filter->accepts & order_of_texts(text, filter->value);
}

static bool may_be_no_record(const Layout *layout, Text text) {
    for (size_t i = 0; i < layout->headings.count; i++)
        if (text_equal_ignoring_case(text, layout->headings.items[i]))
            return true;
    return !text.size && !layout->syntax->has_keys;
}

static Id learn_verdict(FilterTest *test, Text raw) {
    Id verdict = cache_search(&test->verdicts, raw);
    if (verdict != NO_ID)
        return verdict;
    const Text text = test->layout->syntax->text(raw, &test->scratch);
    verdict = filter_holds(test, text)               ? 0
              : may_be_no_record(test->layout, text) ? VERDICT_FAILS | VERDICT_MAY_BE_NO_RECORD
                                                     : VERDICT_FAILS;
    if (test->verdicts.count < MOST_VERDICTS)
        cache_add(&test->verdicts, raw, verdict);
    return verdict;
}

/* Numbers that are compared by size seldom repeat, so they are not looked up. */
static void apply_to_numbers(FilterTest *test, Column column, size_t count, Id *verdicts) {
    const Filter filter = *test->filter;
    double numbers[MOST_ROWS];
    column_numbers(column, count, numbers);
    for (size_t row = 0; row < count; row++)
        verdicts[row] |= RARELY(isnan(numbers[row]))
                             ? learn_verdict(test, column_field(column, row))
                             : !filter_accepts_number(&filter, numbers[row]);
}

void filter_apply(FilterTest *test, Column column, size_t count, Id *verdicts) {
    if (asks_for_order(test->filter) && !isnan(test->filter->number)) {
        apply_to_numbers(test, column, count, verdicts);
        return;
    }
    Id known[MOST_ROWS];
    const bool all = column_recall(column, count, &test->verdicts, known);
    for (size_t row = 0; !all && row < count; row++)
        if (known[row] == NO_ID)
            known[row] = learn_verdict(test, column_field(column, row));
    for (size_t row = 0; row < count; row++)
        verdicts[row] |= known[row];
}
