/* Knots: scores that are each known to lie in a range, as Greenwald and Khanna summarise them.
 *
 * A knot says how much weight has the lower end of its range at a key, and how much the upper end.
 * So the lower ends from a key up add to what is surely there, and the upper ends to what may be.
 * Knots merge by adding. To thin one out, its lower ends move to the knot below and its upper ends
 * to the knot above. */
#ifndef CMX_COUNT_KNOTS_H
#define CMX_COUNT_KNOTS_H

#include "base/sort.h"

typedef struct {
    uint64_t key;
    double low, high;
} Knot;

/* By rising key. */
typedef LIST(Knot) Knots;

typedef struct {
    uint64_t low, high; /* keys, both inclusive */
    double weight;
} ScoreRange;

typedef LIST(ScoreRange) ScoreRanges;

/* Adds a range that is the same as the last one, or lies wholly above it. */
void knots_append(Knots *knots, ScoreRange range);

/* Adds ranges in any order. */
void knots_add(Knots *knots, const ScoreRange *ranges, size_t count);
void knots_add_points(Knots *knots, Keyed *points, size_t count); /* which it sorts */
void knots_merge(Knots *knots, const Knots *other);

/* Pairs the ends off from the top, into ranges that have the same knots. */
typedef struct {
    const Knot *first, *low, *high; /* the knots that the last range came from */
    double low_left, high_left;
} RangeWalk;

static inline RangeWalk knots_walk(const Knot *knots, size_t count) {
    return (RangeWalk){knots, knots + count, knots + count};
}

bool knots_next_range(RangeWalk *walk, ScoreRange *range);

#endif
