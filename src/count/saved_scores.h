/* The readers of the saved lines about scores and rivals. Each returns a message, or leaves the
 * verdict to `line->sound`. */
#ifndef CMX_COUNT_SAVED_SCORES_H
#define CMX_COUNT_SAVED_SCORES_H

#include "count/saved_line.h"

/* The first line that tells the budget sets it, and the others must agree. */
const char *saved_adopt_bins(SavedLine *line, size_t bins);

const char *saved_read_sums(SavedLine *line);
const char *saved_read_scores(SavedLine *line);
const char *saved_read_splits(SavedLine *line);
const char *saved_read_top_sums(SavedLine *line);
const char *saved_read_top_scores(SavedLine *line);
const char *saved_read_top_splits(SavedLine *line);
const char *saved_read_rival_sums(SavedLine *line);
const char *saved_read_rival_scores(SavedLine *line);
const char *saved_read_rival_splits(SavedLine *line);
const char *saved_read_joint(SavedLine *line);
const char *saved_read_pair_votes(SavedLine *line);
const char *saved_read_pair_leader(SavedLine *line);
const char *saved_read_pairs(SavedLine *line);

#endif
