/* A table as aligned columns of text. */
#ifndef CMX_FORMAT_TEXT_GRID_H
#define CMX_FORMAT_TEXT_GRID_H

#include "format/format.h"

/* On a terminal, long labels are cut to make the table fit. */
void text_grid_add(Buffer *out, const Table *table, const Style *style);

/* Whether it then does. */
bool text_grid_fits(const Table *table, const Style *style);

/* Adds a table of pairs as several to a line, without their remarks. */
void text_grid_add_dense(Buffer *out, const Table *pairs, const Style *style);

/* Adds a matrix if its numbers fit the terminal, if need be with its columns numbered in place of
 * their names. Returns whether they did. */
bool text_grid_add_matrix(Buffer *out, const Table *matrix, const Style *style);

#endif
