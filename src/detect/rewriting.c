#include "detect/rewriting.h"

#include "base/message.h"

bool rewriting_set_pattern(Rewriting *rewriting, const char *pattern, Buffer *why) {
    Matcher matcher;
    if (!matcher_init(&matcher, pattern, why))
        return false;
    matcher_free(&matcher);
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
        !matcher_init(&rewriter->matcher, rewriting->pattern, &rewriter->folded))
        message_fatal("--extract: out of memory");
}

void rewriter_free(Rewriter *rewriter) {
    if (rewriter->rewriting && rewriter->rewriting->pattern)
        matcher_free(&rewriter->matcher);
    buffer_free(&rewriter->folded);
    *rewriter = (Rewriter){};
}

Text rewriter_extract(Rewriter *rewriter, Text reply) {
    const Rewriting *const rewriting = rewriter->rewriting;
    if (rewriting->pattern && reply.size)
        reply = label_trim(matcher_capture(&rewriter->matcher, reply));
    return rewriting->answers ? answers_find(rewriting->answers, reply, &rewriter->folded) : reply;
}

Text rewriter_label(Rewriter *rewriter, size_t role, Text field) {
    if (rewriting_reads_reply(rewriter->rewriting, role))
        field = rewriter_extract(rewriter, field);
    return rewriting_rename(rewriter->rewriting, field, &rewriter->folded);
}
