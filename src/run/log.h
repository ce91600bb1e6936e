/* Log: an input that is followed. It outlasts rotations and restarts, and so does the way in which
 * its lines are read. */
#ifndef CMX_RUN_LOG_H
#define CMX_RUN_LOG_H

#include "run/input.h"
#include "run/tail.h"

/* It points into itself, so it never moves. */
typedef struct {
    const Config *config;
    SchemaOptions options;
    Tail tail;
    Input input;
    Schema *schema; /* null until it is settled */
    bool is_begun;  /* the session knows its schema */
    bool is_idle;   /* its reader has nothing to hand out */
} Log;

/* Exits unless each path can be followed beside the others, and beside the files that are written.
 */
void logs_check_paths(const Texts *paths, const Config *config);

/* Gives each path its bookmark's number, adding those that the state lacks. */
void logs_find_bookmarks(const Texts *paths, Bookmarks *bookmarks, size_t *numbers);

void log_open(Log *log, const Config *config, const char *path, Bookmark *bookmark, Part part);

/* Says so while a quote holds many lines up. */
void log_note_open_quote(const Log *log);

/* Says so if its last line or sentence is still to be finished. */
void log_note_unfinished(const Log *log);
void log_close(Log *log);

/* Notes how the input, which has just been settled, is read. */
void log_adopt_schema(Log *log);

/* Settles afresh from the next line on: under the same header, or with `is_new` under its own. The
 * reader must hold nothing. */
void log_reopen(Log *log, bool is_new);

/* Moves the bookmark to the first line that was not handed out. False if it cannot now. */
bool log_mark(Log *log);

#endif
