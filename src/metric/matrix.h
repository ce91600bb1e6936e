/* Matrix: weights by true and predicted entry. It holds its own cells, or reads those of another
 * table under other ids, since a copy of a million cells would double the cost of a report. */
#ifndef CMX_METRIC_MATRIX_H
#define CMX_METRIC_MATRIX_H

#include "count/cells.h"

typedef struct Matrix Matrix;

/* Takes over `cells`, and settles them. */
Matrix *matrix_of(Cells cells);

/* Reads `cells`, which outlive it, where each of `id_count` ids stands for a row and a column below
 * `size`. Ids with a greater row are left out, and a greater column is column `size`. null if two
 * ids have one column. */
Matrix *matrix_over(const Cells *cells, const Id *rows, const Id *columns, size_t id_count,
                    size_t size);

double matrix_get(const Matrix *matrix, size_t row, size_t column);

/* Like cells_next. */
const Cell *matrix_next(const Matrix *matrix, CellWalk *walk);
void matrix_free(Matrix *matrix);

#endif
