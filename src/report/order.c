#include "report/order.h"

static uint64_t rank_of(double value, const Query *sort, bool reversed) {
    const bool rising = (query_better(sort) == BETTER_HIGHER) != reversed;
    return isnan(value) ? UINT64_MAX : key_of(rising ? value : -value);
}

Keyed *order_classes(const Result *result, const Query *sort, bool reversed) {
    Keyed *const order = allocate(result->count, sizeof *order);
    for (size_t i = 0; i < result->count; i++)
        order[i] =
            (Keyed){sort->metric ? rank_of(query_entry_value(sort, result, i), sort, reversed) : 0,
                    (double)i};
    sort_keyed(order, result->count);
    return order;
}

Keyed *order_groups(const Results *groups, const Query *sort, bool reversed) {
    Keyed *const order = allocate(groups->count, sizeof *order);
    for (size_t i = 0; i < groups->count; i++)
        order[i] = (Keyed){
            sort->metric ? rank_of(query_value(sort, &groups->items[i]), sort, reversed) : 0,
            (double)i};
    sort_keyed(order, groups->count);
    return order;
}
