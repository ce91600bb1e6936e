/* The lines of saved counts that are about whole sets and sentences. */
#ifndef CMX_COUNT_SAVED_CASES_H
#define CMX_COUNT_SAVED_CASES_H

#include "count/saved_line.h"

/* Readers, which leave their verdict to `line->sound`. */
const char *saved_read_total(SavedLine *line);
const char *saved_read_shape(SavedLine *line);
const char *saved_read_rival_shape(SavedLine *line);
const char *saved_read_swap(SavedLine *line);
const char *saved_read_lost_swaps(SavedLine *line);
const char *saved_read_stratum(SavedLine *line);
const char *saved_read_case(SavedLine *line);
const char *saved_read_leader(SavedLine *line);
const char *saved_read_votes(SavedLine *line);

#endif
