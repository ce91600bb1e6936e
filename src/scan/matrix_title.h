/* Reads which way a matrix lies from a title such as "rows: true, columns: predicted". */
#ifndef CMX_SCAN_MATRIX_TITLE_H
#define CMX_SCAN_MATRIX_TITLE_H

#include "scan/convert.h"

/* What the rows are: KEY_TRUTH, KEY_PREDICTION, or KEY_OTHER if the title does not say. */
KeyKind matrix_title_rows(Text title, const Reading *reading);

/* Whether the first line is whole, says that, and calls what follows a matrix. */
bool matrix_title_announces(Text opening, const Reading *reading);

#endif
