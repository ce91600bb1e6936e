/* Finds a ready-made confusion matrix in text: its names, its numbers, and which way it lies. */
#ifndef CMX_SCAN_READY_MATRIX_H
#define CMX_SCAN_READY_MATRIX_H

#include "scan/convert.h"

typedef struct {
    Texts names;  /* without words such as "Pred" */
    KeyKind kind; /* KEY_TRUTH or KEY_PREDICTION where words say so */
} MatrixAxis;

typedef struct {
    MatrixAxis rows, columns;
    LIST(double) cells;    /* row by row */
    LineNumbers row_lines; /* from 0 */
    size_t other_lines;    /* titles and text below, which are not blank */
    bool is_own;           /* written by -F tsv or -F csv, so it has escapes and no totals */
    bool has_percentages;
    bool is_repeated; /* another matrix follows */
    Arena arena;
} ReadyMatrix;

/* One whose rows and columns name the same classes. `text` is padded. Unless `is_all`, its last
 * line may be cut, and VERDICT_YES means that enough rows have come to be sure. */
Verdict ready_matrix_read_named(ReadyMatrix *matrix, Text text, bool is_all,
                                const Reading *reading);

/* A square of numbers, perhaps in NumPy's brackets. Its classes are 0, 1 and so on. */
bool ready_matrix_read_bare(ReadyMatrix *matrix, Text text);

/* Whether a row or a column may hold the sums of the others, going by its name. */
bool ready_matrix_is_total(Text name);

void ready_matrix_free(ReadyMatrix *matrix);

#endif
