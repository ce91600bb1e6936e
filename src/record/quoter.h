/* Quoter: gathers the opening words of a sentence for --examples, since its lines are gone by the
 * time that it is counted. A zeroed one is empty. */
#ifndef CMX_RECORD_QUOTER_H
#define CMX_RECORD_QUOTER_H

#include "detect/schema.h"
#include "record/batch.h"

enum { LONGEST_QUOTE = 400 };

typedef struct {
    Passage place;
    Buffer words, scratch;
    Cuts cuts;
    bool is_cut; /* at LONGEST_QUOTE */
} Quoter;

enum { WHOLE_LINE = -1 };

/* The column that has the words of a file with a token a line, or WHOLE_LINE. */
ptrdiff_t quoter_find_words(const Schema *schema);

/* Adds that column of one line of a batch. */
void quoter_add(Quoter *quoter, const Batch *batch, size_t line, ptrdiff_t column);

/* Empties it. The quote lasts until the next line is added. */
Passage quoter_take(Quoter *quoter);
void quoter_free(Quoter *quoter);

#endif
