/* The lines of a --state file that let a run go on where the last one stopped. Readers return a
 * message, or leave the verdict to `line->sound`. */
#ifndef CMX_COUNT_SAVED_RESUME_H
#define CMX_COUNT_SAVED_RESUME_H

#include "count/saved_line.h"
#include "count/saved_writer.h"

void saved_write_resumption(Writer *writer, const Resumption *resumption);

const char *saved_read_log(SavedLine *line);
const char *saved_read_place(SavedLine *line);
const char *saved_read_waiting_class(SavedLine *line);
const char *saved_read_waiting(SavedLine *line);

#endif
