#include "count/cells.h"

#include "base/sum.h"
#include "base/wide.h"

enum {
    MOST_DENSE_BITS = 21,
    ALWAYS_DENSE = 256,
    DENSE_PER_ADDITION = 16,
    RUN = 640,
    AHEAD = 16, /* a processor drops most of a burst of prefetches, so they go with the work */
    DENSE_AHEAD = 64,
    CACHED = 1 << 15
};

static size_t dense_size(const Cells *cells) {
    return (size_t)1 << (cells->row_bits + cells->column_bits);
}

static size_t diagonal_size(const Cells *cells) {
    return cells->diagonal ? (size_t)1 << cells->row_bits : 0;
}

/* The busy diagonal comes first and in one piece, where it stays in the cache. */
ALWAYS_INLINE uint32_t dense_index(unsigned row_bits, unsigned column_bits, Id row, Id column) {
    return ((row ^ column) & ((1u << column_bits) - 1)) << row_bits | row;
}

ALWAYS_INLINE uint64_t key_for(Id row, Id column) {
    return ((uint64_t)row << 32 | column) + 1;
}

ALWAYS_INLINE size_t home_of(const Cells *cells, uint64_t key) {
    return (size_t)multiply_high(hash_word(key), cells->slot_count);
}

ALWAYS_INLINE Keyed *slot_for(const Cells *cells, uint64_t key) {
    Keyed *slot = &cells->slots[home_of(cells, key)];
    while (slot->key != key && slot->key)
        if (++slot == cells->slots + cells->slot_count)
            slot = cells->slots;
    return slot;
}

/* A search often runs on into the next line of the cache. */
ALWAYS_INLINE void prefetch_slot(const Cells *cells, Id row, Id column) {
    const size_t home = home_of(cells, key_for(row, column));
    PREFETCH(&cells->slots[home]);
    PREFETCH(&cells->slots[MIN(home + 3, cells->slot_count)]);
}

/* There must be room for the cell. */
ALWAYS_INLINE double *weight_of(Cells *cells, Id row, Id column) {
    if (cells->dense)
        return &cells->dense[dense_index(cells->row_bits, cells->column_bits, row, column)];
    if (row == column)
        return &cells->diagonal[row];
    Keyed *const slot = slot_for(cells, key_for(row, column));
    cells->used += !slot->key;
    slot->key = key_for(row, column);
    return &slot->value;
}

static size_t count_cells(const Cells *cells) {
    size_t count = cells->used;
    for (size_t i = 0; cells->dense && i < dense_size(cells); i++)
        count += cells->dense[i] != 0;
    return count;
}

static bool is_crowded(const Cells *cells, size_t more) {
    return cells->used + more >= cells->slot_count / 4 * 3;
}

static void make_room(Cells *cells, unsigned row_bits, unsigned column_bits, size_t more) {
    Cells next = {.row_bits = MAX(row_bits, cells->row_bits),
                  .column_bits = MAX(column_bits, cells->column_bits),
                  .additions = cells->additions += more};
    const size_t affordable = memory_room() / 2;
    const bool may_be_dense =
        next.row_bits + next.column_bits <= MOST_DENSE_BITS &&
        dense_size(&next) <= ALWAYS_DENSE + DENSE_PER_ADDITION * next.additions;
    if (may_be_dense && cells->dense && dense_size(&next) == dense_size(cells))
        return;
    const bool dense = may_be_dense && dense_size(&next) * sizeof *next.dense <= affordable;
    if (!dense && !is_crowded(cells, more) && next.row_bits == cells->row_bits) {
        cells->column_bits = next.column_bits;
        return;
    }
    if (dense) {
        next.dense = allocate(dense_size(&next), sizeof *next.dense);
    } else {
        const size_t count = count_cells(cells);
        const size_t ample = MIN(3 * count, affordable / sizeof *next.slots);
        next.slot_count = MAX(ample, (count + more) / 2 * 3) + 8;
        next.diagonal = allocate((size_t)1 << next.row_bits, sizeof *next.diagonal);
        next.slots = allocate(next.slot_count, sizeof *next.slots);
    }
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(cells, &walk));)
        *weight_of(&next, cell->row, cell->column) = cell->weight;
    cells_free(cells);
    *cells = next;
}

ALWAYS_INLINE unsigned bits_for(const Id *ids, size_t count) {
    Id all = 0;
    for (size_t i = 0; i < count; i++)
        all |= ids[i];
    return all ? 64 - leading_zeros(all) : 0;
}

static void add_weighted(Cells *cells, const Id *rows, const Id *columns, const double *weights,
                         size_t count) {
    const size_t places =
        cells->dense ? dense_size(cells) : cells->slot_count + diagonal_size(cells);
    for (size_t i = 0; i < count; i++) {
        if (cells->slots && i + AHEAD < count)
            prefetch_slot(cells, rows[i + AHEAD], columns[i + AHEAD]);
        double *const weight = weight_of(cells, rows[i], columns[i]);
        const size_t place = cells->dense ? (size_t)(weight - cells->dense)
                             : rows[i] == columns[i]
                                 ? cells->slot_count + rows[i]
                                 : (size_t)((char *)weight - (char *)cells->slots) / sizeof(Keyed);
        sum_add_in_table(weight, weights[i], &cells->dropped, place, places);
    }
}

ALWAYS_INLINE void add_ones_densely(Cells *cells, const Id *rows, const Id *columns, size_t count) {
    uint32_t places[RUN];
    double *const dense = cells->dense;
    for (size_t i = 0; i < count; i++)
        places[i] = dense_index(cells->row_bits, cells->column_bits, rows[i], columns[i]);
    const size_t uncached = dense_size(cells) > CACHED ? count - MIN(count, DENSE_AHEAD) : 0;
    UNROLL for (size_t i = 0; i < uncached; i++) {
        PREFETCH(&dense[places[i + DENSE_AHEAD]]);
        dense[places[i]]++;
    }
    UNROLL for (size_t i = uncached; i < count; i++) {
        dense[places[i]]++;
    }
}

/* Whether a prediction is right is too random to branch on. */
ALWAYS_INLINE void add_ones_sparsely(Cells *cells, const Id *rows, const Id *columns,
                                     size_t count) {
    uint32_t others[RUN];
    size_t other_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        cells->diagonal[rows[i]] += (const double[]){0, 1}[rows[i] == columns[i]];
        others[other_count] = i;
        other_count += rows[i] != columns[i];
    }
    for (size_t at = 0; at < other_count + AHEAD; at++) {
        if (at < other_count)
            prefetch_slot(cells, rows[others[at]], columns[others[at]]);
        if (at >= AHEAD)
            ++*weight_of(cells, rows[others[at - AHEAD]], columns[others[at - AHEAD]]);
    }
}

ALWAYS_INLINE void add_any(Cells *cells, const Id *rows, const Id *columns, const double *weights,
                           size_t count) {
    make_room(cells, bits_for(rows, count), bits_for(columns, count), count);
    if (weights) {
        add_weighted(cells, rows, columns, weights, count);
        return;
    }
    for (size_t at = 0; at < count; at += RUN)
        if (cells->dense)
            add_ones_densely(cells, rows + at, columns + at, MIN(RUN, count - at));
        else
            add_ones_sparsely(cells, rows + at, columns + at, MIN(RUN, count - at));
}

BUILD_TWICE(add, add_any,
            (Cells * cells, const Id *rows, const Id *columns, const double *weights, size_t count),
            (cells, rows, columns, weights, count))

void cells_add_many(Cells *cells, const Id *rows, const Id *columns, const double *weights,
                    size_t count) {
    add(cells, rows, columns, weights, count);
}

void cells_add(Cells *cells, Cell cell) {
    cells_add_many(cells, &cell.row, &cell.column, &cell.weight, 1);
}

/* Cells leave a hash table in hash order, which would pile up in a table that is too small. */
void cells_reserve(Cells *cells, const Cells *other) {
    if (other->used)
        make_room(cells, other->row_bits, other->column_bits, other->used);
}

double cells_get(const Cells *cells, Id row, Id column) {
    if (cells->slots && row == column)
        return row < diagonal_size(cells) ? cells->diagonal[row] : 0;
    if (cells->slots)
        return slot_for(cells, key_for(row, column))->value;
    const bool inside =
        cells->dense && !(row >> cells->row_bits) && !(column >> cells->column_bits);
    return inside ? cells->dense[dense_index(cells->row_bits, cells->column_bits, row, column)] : 0;
}

size_t cells_read(const Cells *cells, size_t *at, Cell *out) {
    size_t count = 0, i = *at;
    if (cells->dense) {
        const Id row_mask = (1u << cells->row_bits) - 1,
                 column_mask = (1u << cells->column_bits) - 1;
        const unsigned row_bits = cells->row_bits;
        for (const size_t size = dense_size(cells); i < size && count < CELLS_AT_ONCE; i++) {
            const Id row = (Id)i & row_mask;
            out[count] = (Cell){row, ((Id)(i >> row_bits) ^ row) & column_mask, cells->dense[i]};
            count += bits_of(cells->dense[i]) != 0;
        }
    }
    for (; i < cells->slot_count && count < CELLS_AT_ONCE; i++) {
        const Keyed slot = cells->slots[i];
        out[count] = (Cell){(Id)((slot.key - 1) >> 32), (Id)(slot.key - 1), slot.value};
        count += bits_of(slot.value) != 0;
    }
    for (; i < cells->slot_count + diagonal_size(cells) && count < CELLS_AT_ONCE; i++) {
        const Id id = (Id)(i - cells->slot_count);
        out[count] = (Cell){id, id, cells->diagonal[id]};
        count += bits_of(cells->diagonal[id]) != 0;
    }
    *at = i;
    return count;
}

void cells_free(Cells *cells) {
    release(cells->dropped);
    release(cells->dense);
    release(cells->slots);
    release(cells->diagonal);
    *cells = (Cells){};
}
