#include "count/knots.h"

/* What is left of fractions that should have cancelled. */
static const double ROUNDING = 1e-13;

static void append(Knots *knots, Knot knot) {
    Knot *const last = knots->count ? &knots->items[knots->count - 1] : NULL;
    assert(!last || last->key <= knot.key);
    if (last && last->key == knot.key)
        *last = (Knot){knot.key, last->low + knot.low, last->high + knot.high};
    else
        APPEND(*knots) = knot;
}

void knots_append(Knots *knots, ScoreRange range) {
    Knot *const end = knots->count ? knots->items + knots->count : NULL;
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

void knots_merge(Knots *knots, const Knots *other) {
    Knots merged = {0};
    merged.items = reserve(NULL, &merged.capacity, knots->count + other->count, sizeof(Knot));
    for (size_t i = 0, j = 0; i < knots->count || j < other->count;) {
        const bool is_ours =
            j == other->count || (i < knots->count && knots->items[i].key < other->items[j].key);
        append(&merged, is_ours ? knots->items[i++] : other->items[j++]);
    }
    release(knots->items);
    *knots = merged;
}

/* `low` and `high` are 1 for the ends that are meant, and else 0. */
static void add_ends(Knots *knots, Keyed *ends, size_t count, double low, double high) {
    if (!count)
        return;
    Knots more = {0};
    sort_keyed(ends, count);
    for (size_t i = 0; i < count; i++)
        append(&more, (Knot){ends[i].key, low * ends[i].value, high * ends[i].value});
    knots_merge(knots, &more);
    release(more.items);
}

void knots_add(Knots *knots, const ScoreRange *ranges, size_t count) {
    static const struct { bool low, high; } ENDS[] = {{true, true}, {true, false}, {false, true}};
    Keyed *const ends = reallocate(NULL, count, sizeof *ends);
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
