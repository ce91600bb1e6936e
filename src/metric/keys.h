/* The groups of an evaluation as values of its keys: their order, their names, and which group of
 * a rival each meets. */
#ifndef CMX_METRIC_KEYS_H
#define CMX_METRIC_KEYS_H

#include "metric/evaluation.h"

/* Whether a group has a value for any key. */
bool keys_have_value(Text group);

/* Gives groups that have the names of their tally those that are shown, and sorts them key by key:
 * numbers by value, then the rest in natural order. */
void keys_order_groups(Results *groups, ResultContext *context);

/* Sets `rival` in each group that has one. Both have the names of their tallies. */
void keys_match_groups(Evaluation *ours, Evaluation *rival);

#endif
