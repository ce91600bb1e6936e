/* Rewriting: what --extract, --answers and --map make of a field before it is counted. A prediction
 * passes through them in that order, and a truth through --map alone. */
#ifndef CMX_DETECT_REWRITING_H
#define CMX_DETECT_REWRITING_H

#include "base/dictionary.h"
#include "base/label.h"
#include "base/matcher.h"
#include "detect/answers.h"
#include "detect/task.h"

/* A zeroed one changes nothing. Once it is made, threads may share it. */
typedef struct Rewriting {
    const char *pattern; /* or null */
    Answers *answers;    /* or null */
    Folding folding;
    Dictionary old_names; /* folded */
    Texts new_names;      /* by the ids of those */
    bool renames_numbers;
    Arena arena;
} Rewriting;

/* False, with the reason in `why`, if it is no regular expression. */
bool rewriting_set_pattern(Rewriting *rewriting, const char *pattern, Buffer *why);

/* False if the label already has another new name. An empty one makes it missing. */
bool rewriting_add_name(Rewriting *rewriting, Text old_name, Text new_name);

void rewriting_free(Rewriting *rewriting);

/* In these, `rewriting` may be null. */

/* Whether a field is a reply: free text of any length that holds a prediction. */
static inline bool rewriting_reads_reply(const Rewriting *rewriting, size_t role) {
    return rewriting && (rewriting->pattern || rewriting->answers) &&
           (role == ROLE_PRED || role == ROLE_VERSUS);
}

/* A label's new name, which is not renamed again; or the label itself. */
Text rewriting_rename(const Rewriting *rewriting, Text label, Buffer *scratch);

/* What one thread needs to apply a rewriting. A zeroed one changes nothing. */
typedef struct {
    const Rewriting *rewriting;
    Matcher matcher;
    Buffer folded;
} Rewriter;

void rewriter_init(Rewriter *rewriter, const Rewriting *rewriting);
void rewriter_free(Rewriter *rewriter);

/* The results of these last until the next call. */

/* The prediction in a reply, not yet renamed, or an empty text. */
Text rewriter_extract(Rewriter *rewriter, Text reply);

/* The label that a field stands for. */
Text rewriter_label(Rewriter *rewriter, size_t role, Text field);

#endif
