/* Saved counts: a tally as lines of text, specified in cmx-counts(5). */
#ifndef CMX_COUNT_SAVED_H
#define CMX_COUNT_SAVED_H

#include "base/buffer.h"
#include "count/bookmark.h"
#include "count/tally.h"
#include "record/late.h"

#define SAVED_MAGIC "cmx-counts"
enum { SAVED_VERSION = 2, CELLS_PER_LINE = 32 };

/* By the bit of a Trait. */
extern const char *const SAVED_TRAITS[11];
extern const char *const SAVED_TOTALS[TOTAL_COUNT];

/* What the totals lines declared, less the lines that came. Whole counts balance to zero. */
typedef struct {
    int64_t lines;
    uint32_t checksum;
    bool has_setup;
} Ledger;

uint32_t saved_checksum(Text line);

/* What a --state file holds besides counts. Its halves go by the ids of the tally beside it. */
typedef struct {
    Bookmarks bookmarks;
    Late late;
} Resumption;

/* Writes a settled tally. With a ledger, it passes on what that leaves open. Either may be null. */
void saved_write(Buffer *out, const Tally *tally, const Ledger *ledger,
                 const Resumption *resumption);

typedef struct {
    Tally tally;
    Ledger ledger;
    Resumption *resumption; /* or null, to pass over its lines */
    bool has_bins;
    Buffer scratch, half;
} Loader;

void loader_init(Loader *loader);
void loader_free(Loader *loader);

/* Adds a line, without its newline. Returns null, or "cause; remedy". */
const char *loader_add(Loader *loader, Text text);

/* The same for the counts as a whole, once all lines have come. */
const char *loader_check(Loader *loader);

/* Why counts of these two setups, or with these traits, cannot be combined; or null. */
const char *setup_conflict(TallySetup a, TallySetup b);
const char *trait_conflict(unsigned traits);

#endif
