/* LineCache: the fastest path. With few classes the same short lines come again and again. Each is
 * decoded once and kept, and from then on only counted, so quotes, CRLF and JSON cost nothing. A
 * flush passes what was kept on to the stages, with how often it came. */
#ifndef CMX_RECORD_LINE_CACHE_H
#define CMX_RECORD_LINE_CACHE_H

#include "record/stage.h"
#include "record/store.h"

enum { MOST_PIECES = 2048 };

typedef struct {
    Id piece;
    Fate fate;
} KeptLine;

/* A zeroed one is ready. A piece is one line or, where they are very short, several. */
typedef struct {
    TextCache pieces;
    uint64_t repeats[MOST_PIECES];
    BatchStore store;
    LIST(KeptLine) kept; /* beside the store */
    size_t lines_per_piece, longest_piece;
    uint64_t hits, misses;
    size_t rest, next_rest; /* blocks to leave alone, after it failed to pay */
} LineCache;

/* Counts what it can of the text of the decoder's block, and returns the rest. */
Text line_cache_absorb(LineCache *cache, Decoder *decoder, Stage *stages);

/* Only after this do the stages and the account know of every line. */
void line_cache_flush(LineCache *cache, LineAccount *account, Stage *stages);

/* Forgets the lines, which must have been flushed. */
void line_cache_free(LineCache *cache);

#endif
