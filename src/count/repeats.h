/* Repeats: the fastest path. With few classes the same short lines come again and again, so each is
 * read once and afterwards only counted. The counts reach the intake later, by reading each line
 * once more with its count as a weight, so quotes, CRLF and JSON cost nothing and need no code
 * here. */
#ifndef CMX_COUNT_REPEATS_H
#define CMX_COUNT_REPEATS_H

#include "count/intake.h"

enum { MOST_REPEATS = 2048 };

typedef struct {
    char bytes[CACHE_LONGEST];
    size_t size;
} Piece;

typedef struct {
    TextCache cache;
    LIST(Piece) pieces;
    uint64_t counts[MOST_REPEATS];
    size_t lines_per_piece; /* very short lines are taken several at a time */
    size_t longest_line;
    uint64_t hits;
    size_t rest, next_rest; /* blocks to leave alone, after it failed to pay */
} Repeats;

/* Counts what it can of a block, and returns the rest. A zeroed `repeats` is ready. */
Text repeats_absorb(Repeats *repeats, Intake *intake, Text text);

/* Must come before the tally is read, and before the intake's layout or tally changes. */
void repeats_flush(Repeats *repeats, Intake *intake);

void repeats_free(Repeats *repeats);

#endif
