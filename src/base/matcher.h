/* Matcher: finds what an extended regular expression captures. Each thread needs its own, since
 * glibc locks one while it matches.
 *
 * regexec takes microseconds to place a group. So a pattern that is a chain of single bytes, each
 * perhaps repeated, is matched here. For a chain, the greediest match is also the longest. */
#ifndef CMX_BASE_MATCHER_H
#define CMX_BASE_MATCHER_H

#include "base/buffer.h"

#include <regex.h>

typedef struct {
    regex_t regex;
    Buffer string;

    bool is_chain, starts_text, ends_text;
    LIST(struct ChainLink) links;
    size_t group_start, group_end; /* among the links */
} Matcher;

/* False, with the reason in `why` and nothing to free, if it is no regular expression. */
bool matcher_init(Matcher *matcher, const char *pattern, Buffer *why);
void matcher_free(Matcher *matcher);

/* Of the first match, the first group that takes part, so that each branch of a|b may have its own;
 * with no groups, the whole match. Empty if there is none. A NUL ends the text. */
Text matcher_capture(Matcher *matcher, Text text);

#endif
