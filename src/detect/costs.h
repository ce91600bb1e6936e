/* Reads a cost file: lines of "true pred cost", in any dialect of the input's. */
#ifndef CMX_DETECT_COSTS_H
#define CMX_DETECT_COSTS_H

#include "base/arena.h"

typedef struct {
    Text truth, pred;
    double cost;
} Cost;

typedef struct {
    LIST(Cost) list;
    Arena arena;
} Costs;

/* `text` is whole lines, followed by PADDING. Returns the first line that is no cost, or 0. */
size_t costs_parse(Costs *costs, Text text);
void costs_free(Costs *costs);

#endif
