/* Grid: the lines of a printed table as cells, one line at a time. */
#ifndef CMX_SCAN_GRID_H
#define CMX_SCAN_GRID_H

#include "base/arena.h"
#include "scan/dialect.h"

enum { GAPS = '\0' }; /* as a separator: two or more spaces */

typedef struct {
    Text rest;
    char separator;
    bool is_all;   /* so the last line needs no newline */
    Arena *arena;  /* for cells that do not lie in the text */
    uint64_t line; /* how many were taken */
    bool after_blank;
    Texts cells;
    Cuts cuts;
} Grid;

/* Takes the next whole line that is no blank, rule or fence. */
bool grid_next(Grid *grid);
void grid_free(Grid *grid);

#endif
