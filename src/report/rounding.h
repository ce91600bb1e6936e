/* Rounds the figures of a table, for the formats that write whatever they are given in full. */
#ifndef CMX_REPORT_ROUNDING_H
#define CMX_REPORT_ROUNDING_H

#include "report/table.h"

/* What names a row stays whole, and so do a threshold and a p-value that would be 0. */
Table rounding_apply(Arena *arena, const Table *table, int digits);

#endif
