/* Cells: a weight for each (row, column). A dense array while the ids are few enough for the
 * additions, and a hash table beyond. A zeroed one is empty. */
#ifndef CMX_COUNT_CELLS_H
#define CMX_COUNT_CELLS_H

#include "base/dictionary.h"
#include "base/sort.h"

typedef struct {
    Id row, column;
    double weight;
} Cell;

typedef struct {
    double *dense;                  /* or null */
    unsigned row_bits, column_bits; /* enough for every id so far */
    Keyed *slots;
    double *diagonal; /* with `slots`: the busy cells, in one piece that stays in the cache */
    size_t slot_count, used;
    uint64_t additions;
    double *dropped; /* for sum_add_in_table: by dense index, or the slots and then the diagonal */
} Cells;

/* `weights` is null for ones. */
void cells_add_many(Cells *cells, const Id *rows, const Id *columns, const double *weights,
                    size_t count);
void cells_add(Cells *cells, Cell cell);

/* Makes room for a copy of `other` to be added. */
void cells_reserve(Cells *cells, const Cells *other);

double cells_get(const Cells *cells, Id row, Id column);

void cells_free(Cells *cells);

/* Copies up to CELLS_AT_ONCE more cells that have weight, in no useful order. `*at` starts as 0. */
enum { CELLS_AT_ONCE = 256 };
size_t cells_read(const Cells *cells, size_t *at, Cell *out);

typedef struct {
    size_t at, next, count;
    Cell cells[CELLS_AT_ONCE];
} CellWalk;

/* for (CellWalk walk = {0}; (cell = cells_next(cells, &walk));) */
static inline const Cell *cells_next(const Cells *cells, CellWalk *walk) {
    if (RARELY(walk->next == walk->count)) {
        walk->next = 0;
        if (!(walk->count = cells_read(cells, &walk->at, walk->cells)))
            return nullptr;
    }
    return &walk->cells[walk->next++];
}

#endif
