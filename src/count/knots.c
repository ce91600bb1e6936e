#include "count/knots.h"

/* What is left of fractions that should have cancelled. */
constexpr double ROUNDING = (double)1e-13;

ALWAYS_INLINE void append(Knots *knots, Knot knot) {
    Knot *const last = knots->count ? &knots->items[knots->count - 1] : nullptr;
    assert(!last || last->key <= knot.key);
    if (last && last->key == knot.key)
        *last = (Knot){knot.key, last->low + knot.low, last->high + knot.high};
    else
        APPEND(*knots) = knot;
}

void knots_append(Knots *knots, ScoreRange range) {
    Knot *const end = knots->count ? knots->items + knots->count : nullptr;
    if (range.low == range.high) {
        append(knots, (Knot){range.low, range.weight, range.weight});
    } else if (end && end[-1].key == range.high) {
        end[-2].low += range.weight;
        end[-1].high += range.weight;
    } else {
        append(knots, (Knot){range.low, range.weight, 0});
        append(knots, (Knot){range.high, 0, range.weight});
    }
}

/* From the top down, so that it needs no second array. */
void knots_merge(Knots *knots, const Knots *other) {
    if (!other->count)
        return;
    const size_t most = knots->count + other->count;
    if (most > knots->capacity)
        knots->items = reallocate(knots->items, knots->capacity = most, sizeof(Knot));
    Knot *const items = knots->items;
    size_t ours = knots->count, theirs = other->count, to = most;
    while (ours && theirs) {
        const Knot a = items[ours - 1], b = other->items[theirs - 1];
        const bool takes_ours = a.key >= b.key, takes_theirs = b.key >= a.key;
        items[--to] = (Knot){MAX(a.key, b.key), takes_ours * a.low + takes_theirs * b.low,
                             takes_ours * a.high + takes_theirs * b.high};
        ours -= takes_ours;
        theirs -= takes_theirs;
    }
    memcpy(items, other->items, theirs * sizeof *items);
    memmove(items + ours + theirs, items + to, (most - to) * sizeof *items);
    knots->count = ours + theirs + most - to;
}

/* `low` and `high` are 1 for the ends that are meant, and else 0. */
static void add_ends(Knots *knots, Keyed *ends, size_t count, double low, double high) {
    if (!count)
        return;
    Knots more = {};
    sort_keyed(ends, count);
    for (size_t i = 0; i < count; i++)
        append(&more, (Knot){ends[i].key, low * ends[i].value, high * ends[i].value});
    knots_merge(knots, &more);
    release(more.items);
}

void knots_add_points(Knots *knots, Keyed *points, size_t count) {
    add_ends(knots, points, count, 1, 1);
}

void knots_add(Knots *knots, const ScoreRange *ranges, size_t count) {
    static const struct {
        bool low, high;
    } ENDS[] = {{true, true}, {true, false}, {false, true}};
    Keyed *const ends = reallocate(nullptr, count, sizeof *ends);
    for (size_t pass = 0; pass < COUNT_OF(ENDS); pass++) {
        size_t taken = 0;
        for (size_t i = 0; i < count; i++) {
            ends[taken] =
                (Keyed){ENDS[pass].low ? ranges[i].low : ranges[i].high, ranges[i].weight};
            taken += (ranges[i].low == ranges[i].high) == (pass == 0);
        }
        add_ends(knots, ends, taken, ENDS[pass].low, ENDS[pass].high);
    }
    release(ends);
}

bool knots_next_range(RangeWalk *walk, ScoreRange *range) {
    while (walk->low_left <= 0 && walk->low > walk->first)
        walk->low_left = (--walk->low)->low;
    while (walk->high_left <= 0 && walk->high > walk->first)
        walk->high_left = (--walk->high)->high;
    const double weight = MIN(walk->low_left, walk->high_left);
    if (weight <= 0)
        return false;
    *range = (ScoreRange){MIN(walk->low->key, walk->high->key), walk->high->key, weight};
    const double nothing = ROUNDING * MIN(walk->low->low, walk->high->high);
    walk->low_left = walk->low_left - weight > nothing ? walk->low_left - weight : 0;
    walk->high_left = walk->high_left - weight > nothing ? walk->high_left - weight : 0;
    return true;
}
