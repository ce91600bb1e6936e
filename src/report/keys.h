/* The keys of groups: what their columns are called, and a group's value in each. */
#ifndef CMX_REPORT_KEYS_H
#define CMX_REPORT_KEYS_H

#include "base/glyph.h"
#include "metric/result.h"

static inline size_t keys_count(const ResultContext *context) {
    return MAX(context->keys.count, 1);
}

/* "group" for a single key. Several are named for their fields, behind "group_" where the name is
 * already that of a metric, a column or an earlier key. */
const Text *keys_name(Arena *arena, const ResultContext *context);

/* One value for each key. They borrow from the result. */
const Text *keys_of(Arena *arena, const Result *group);

/* Whether each input is a model, so that figures about all records mean nothing. */
bool keys_are_models(const ResultContext *context);

/* For sentences and headings: the value of a single key, else "sex=F, site=A". */
Text keys_describe(Arena *arena, const Result *group);

/* The same, made safe for a message. */
Shown keys_shown(const Result *group);

/* The keys from the `first` on, each with its name. */
Text keys_describe_from(Arena *arena, const Result *group, size_t first);

#endif
