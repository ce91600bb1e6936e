#include "metric/matrix.h"

#include "base/pairs.h"

struct Matrix {
    Cells own;
    const Cells *shared; /* or null */
    Pair *places;        /* the row or NO_ID, and the column, of each shared id */
    Id *ids;             /* the shared id of each column, or NO_ID */
};

Matrix *matrix_of(Cells cells) {
    Matrix *const matrix = allocate(1, sizeof *matrix);
    matrix->own = cells;
    return matrix;
}

Matrix *matrix_over(const Cells *cells, const Id *rows, const Id *columns, size_t id_count,
                    size_t size) {
    Matrix *const matrix = allocate(1, sizeof *matrix);
    *matrix = (Matrix){.shared = cells,
                       .places = allocate(id_count, sizeof(Pair)),
                       .ids = allocate(size + 1, sizeof(Id))};
    memset(matrix->ids, 0xFF, (size + 1) * sizeof(Id));
    for (Id id = 0; id < id_count; id++) {
        const Id column = MIN(columns[id], (Id)size);
        if (matrix->ids[column] != NO_ID) {
            matrix_free(matrix);
            return nullptr;
        }
        matrix->ids[column] = id;
        matrix->places[id] = (Pair){rows[id] < size ? rows[id] : NO_ID, column};
    }
    return matrix;
}

double matrix_get(const Matrix *matrix, size_t row, size_t column) {
    if (!matrix->shared)
        return cells_get(&matrix->own, (Id)row, (Id)column);
    const Id truth = matrix->ids[row], pred = matrix->ids[column];
    const bool counted = truth != NO_ID && pred != NO_ID && matrix->places[truth].first != NO_ID;
    return counted ? cells_get(matrix->shared, truth, pred) : 0;
}

const Cell *matrix_next(const Matrix *matrix, CellWalk *walk) {
    if (!matrix->shared)
        return cells_next(&matrix->own, walk);
    while (cells_next(matrix->shared, walk)) {
        Cell *const cell = &walk->cells[walk->next - 1];
        cell->row = matrix->places[cell->row].first;
        cell->column = matrix->places[cell->column].second;
        if (cell->row != NO_ID)
            return cell;
    }
    return nullptr;
}

void matrix_free(Matrix *matrix) {
    cells_free(&matrix->own);
    release(matrix->places);
    release(matrix->ids);
    release(matrix);
}
