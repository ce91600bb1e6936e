#include "detect/rewriting.h"

#include "base/message.h"

bool rewriting_set_pattern(Rewriting *rewriting, const char *pattern, Buffer *why) {
    regex_t regex;
    const int error = regcomp(&regex, pattern, REG_EXTENDED);
    if (error) {
        char reason[200];
        regerror(error, &regex, reason, sizeof reason);
        buffer_add_string(why, reason);
        return false;
    }
    regfree(&regex);
    rewriting->pattern = pattern;
    return true;
}

bool rewriting_add_name(Rewriting *rewriting, Text old_name, Text new_name) {
    Buffer scratch = {};
    const Id id = dictionary_intern(&rewriting->old_names,
                                    label_fold(old_name, rewriting->folding, &scratch));
    buffer_free(&scratch);
    if (id == rewriting->new_names.count)
        APPEND(rewriting->new_names) = arena_copy(&rewriting->arena, new_name);
    rewriting->renames_numbers |= label_is_number(old_name);
    return text_equal(rewriting->new_names.items[id], new_name);
}

void rewriting_free(Rewriting *rewriting) {
    answers_free(rewriting->answers);
    dictionary_free(&rewriting->old_names);
    release(rewriting->new_names.items);
    arena_free(&rewriting->arena);
}

Text rewriting_rename(const Rewriting *rewriting, Text label, Buffer *scratch) {
    if (!rewriting || !rewriting->new_names.count)
        return label;
    const Id id =
        dictionary_find(&rewriting->old_names, label_fold(label, rewriting->folding, scratch));
    return id == NO_ID ? label : rewriting->new_names.items[id];
}

void rewriter_init(Rewriter *rewriter, const Rewriting *rewriting) {
    *rewriter = (Rewriter){rewriting};
    if (rewriting && rewriting->pattern &&
        regcomp(&rewriter->regex, rewriting->pattern, REG_EXTENDED) != 0)
        message_fatal("--extract: out of memory");
}

void rewriter_free(Rewriter *rewriter) {
    if (rewriter->rewriting && rewriter->rewriting->pattern)
        regfree(&rewriter->regex);
    buffer_free(&rewriter->reply);
    buffer_free(&rewriter->folded);
    *rewriter = (Rewriter){};
}

/* The first group that takes part, so that each branch of a|b may have its own; with no groups, the
 * whole match. */
static Text first_group(Rewriter *rewriter, Text reply) {
    enum { MOST_GROUPS_TRIED = 9 };
    regmatch_t groups[1 + MOST_GROUPS_TRIED];
    const size_t count = MIN(rewriter->regex.re_nsub, MOST_GROUPS_TRIED);
    rewriter->reply.size = 0;
    buffer_add(&rewriter->reply, reply);
    if (regexec(&rewriter->regex, buffer_string(&rewriter->reply), 1 + count, groups, 0) == 0)
        for (size_t i = count > 0; i <= count; i++)
            if (groups[i].rm_so >= 0)
                return label_trim(
                    text_between(reply.bytes + groups[i].rm_so, reply.bytes + groups[i].rm_eo));
    return text_of("");
}

Text rewriter_extract(Rewriter *rewriter, Text reply) {
    const Rewriting *const rewriting = rewriter->rewriting;
    if (rewriting->pattern && reply.size)
        reply = first_group(rewriter, reply);
    return rewriting->answers ? answers_find(rewriting->answers, reply, &rewriter->folded) : reply;
}

Text rewriter_label(Rewriter *rewriter, size_t role, Text field) {
    if (rewriting_reads_reply(rewriter->rewriting, role))
        field = rewriter_extract(rewriter, field);
    return rewriting_rename(rewriter->rewriting, field, &rewriter->folded);
}
