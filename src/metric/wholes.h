/* Wholes: what results know of whole sets and sentences, which is their sums and a sample. */
#ifndef CMX_METRIC_WHOLES_H
#define CMX_METRIC_WHOLES_H

#include "metric/rival.h"

/* For results that have their entries, and groups that still go by their ids. */
void wholes_gather(Evaluation *evaluation, const SpellingMap *map);

/* Adds to our sample what a paired rival predicted. `classes` are the rival's, by our spellings. */
void wholes_pair(ResultContext *context, const Tally *tally, const Id *classes);

/* A result of one case alone, with no entries: ours, or if `of_rival` its paired rival's. */
Result wholes_single(const Result *result, const SampledCase *one, bool of_rival);

/* The cases of a tally as the model of --versus met them. Only wholes_free_rival frees them. */
Cases wholes_of_rival(const Cases *cases);
void wholes_free_rival(Cases *rival);

#endif
