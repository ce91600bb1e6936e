/* Filters: the conditions of --where, and their verdicts on fields. */
#ifndef CMX_SCAN_FILTER_H
#define CMX_SCAN_FILTER_H

#include "base/buffer.h"
#include "scan/column.h"
#include "scan/layout.h"

#include <regex.h>

/* Reads "FIELD OP VALUE". If it cannot, `why` says "cause; remedy". */
bool filter_parse(Filter *filter, Text condition, Buffer *why);

/* A line's verdict is the union of its filters'. */
enum {
    VERDICT_FAILS = 1,
    VERDICT_MAY_BE_NO_RECORD = 2, /* it fails, as a header or an empty row would too */
};

/* One thread's means to apply a filter. It has a pattern of its own, since regexec locks it. */
typedef struct {
    const Layout *layout;
    const Filter *filter;
    regex_t pattern;
    bool has_pattern;
    TextCache verdicts; /* by raw field */
    Buffer scratch, string;
} FilterTest;

void filter_open(FilterTest *test, const Layout *layout, const Filter *filter);
void filter_close(FilterTest *test);

bool filter_holds(FilterTest *test, Text text);
bool filter_accepts_number(const Filter *filter, double number);

/* Adds its verdict on each of `count` fields. */
void filter_apply(FilterTest *test, Column column, size_t count, Id *verdicts);

#endif
