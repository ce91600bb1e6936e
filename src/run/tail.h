/* Tail: one followed log as an endless stream of whole lines, through any rotation.
 *
 * The log is a series of parts, each a file that once stood at its path, or a copy of one. The
 * oldest part with new lines is read first, and one that was renamed stays open for a writer that
 * is slow to leave it. Every read is checked against the bytes before it. When they differ, or
 * another file is at the path, a survey finds where each part has gone, and adds the files that
 * came and went unseen. A restart is only a survey with no file open. */
#ifndef CMX_RUN_TAIL_H
#define CMX_RUN_TAIL_H

#include "count/bookmark.h"
#include "scan/reader.h"

typedef struct {
    LogPlace place;
    int descriptor;            /* or -1 */
    uint64_t size, changed_at; /* at the last read */
    double read_at;            /* when it last had lines */
    uint64_t searched;         /* a line longer than a read has no end before here */
    uint64_t run_at, run_size; /* in the stream, of the lines that it last gave without a break */
    bool is_current;           /* the reader's line number is its own */
    bool said_unfinished;
} LogPart;

typedef struct {
    const char *path;
    uint64_t skipped_lines; /* at the start of each new file */
    BlockReader *reader;
    Bookmark *bookmark; /* whose places are up to date only after tail_mark */
    LIST(LogPart) parts;
    uint64_t since;
    uint64_t handed;  /* bytes */
    double looked_at; /* the parts that have long been quiet */
    bool has_paused;  /* before another part, so that the lines of the last keep their numbers */
    bool has_moved;   /* since the caller cleared this */
    bool has_looked;
    int open_error; /* errno from the last try at the path, or 0 */
} Tail;

/* Goes on from the bookmark, which outlives it. One with no places starts at the path's start. */
void tail_open(Tail *tail, const char *path, Bookmark *bookmark, uint64_t skipped_lines);
void tail_close(Tail *tail);

/* Feeds a new reader. Its input ends before a header that is not the bookmark's. */
void tail_feed(Tail *tail, BlockReader *reader);

/* Before its reader is freed. */
void tail_release(Tail *tail);

/* Whether a read may bring anything. It is cheap while the log is idle. */
bool tail_has_news(Tail *tail);

bool tail_ends_within_line(const Tail *tail);

/* Adds the heading and some lines that are counted already, from which to settle a schema. */
void tail_recall(const Tail *tail, Buffer *lines);

/* Moves the bookmark to before the last `held` bytes that it gave. False if it cannot now. */
bool tail_mark(Tail *tail, size_t held);

#endif
