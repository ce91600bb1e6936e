/* Puts lines of saved counts together, under their totals. */
#ifndef CMX_COUNT_SAVED_WRITER_H
#define CMX_COUNT_SAVED_WRITER_H

#include "count/saved.h"

typedef struct {
    const Tally *tally;
    Buffer *out, lines;
    size_t line_start;
    Ledger ledger;
    bool owes_a_line;
    const Scores *scores; /* that are being written */
    Id stream;            /* whose scores are being written */
} Writer;

void writer_add_label(Writer *writer, Text label);
void writer_add_spelling(Writer *writer, Id spelling);
void writer_add_number(Writer *writer, char before, double number);
void writer_add_whole(Writer *writer, char before, uint64_t whole);

void writer_end_line(Writer *writer);
void writer_end_with(Writer *writer, double number);

void writer_finish(Writer *writer);

#endif
