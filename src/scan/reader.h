/* BlockReader: reads one input and hands it out as blocks of whole records, to any number of
 * threads.
 *
 * First one thread peeks at the opening lines, and begins with the dialect that they show. From
 * then on each call of reader_take draws a turn. If the threads have seats, the turns go round
 * those, so that on every run a thread gets the same blocks of a file. In a large regular file a
 * turn names a part, which the thread reads at once, side by side with the others. It then waits
 * for the turn, in which it alone may touch the reader: it puts the unfinished record of the last
 * turn in front of its bytes, and leaves its own for the next. So no block starts inside a quoted
 * field, and each knows its line number. A stream is read within the turn, and any converter is
 * applied within it. Lines and offsets are then those of what the converter writes. */
#ifndef CMX_SCAN_READER_H
#define CMX_SCAN_READER_H

#include "scan/convert.h"
#include "scan/dialect.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

typedef struct {
    Text text;             /* followed by PADDING */
    uint64_t offset, line; /* of its start in the input; lines count from 1 */
    uint64_t line_count;
    bool lacked_end;     /* its last line is the input's, and had no newline */
    bool ends_paragraph; /* it ends with an empty line, or the input, for `keeps_paragraphs` */
    bool overlong;       /* no text: the line passed LONGEST_RECORD and is dropped */
    const char *origins; /* in `memory`, for block_origin; null unless the input is converted */
    Buffer memory;
    size_t seat; /* of the thread that takes it, from 0 */
} Block;

/* A stream is waited for until `wake` is readable, or is idle at the `deadline`. */
typedef struct {
    int wake;
    double deadline;
} Patience;

typedef enum { READ_READY, READ_PAUSED, READ_ENDED } ReadOutcome;

/* The reading functions return a size, which is 0 at the end, or one of these. */
enum { FAILED = -1, NOT_YET = -2 };

/* Stands in for a descriptor. It never waits, and its lines end in LF. */
typedef struct {
    ssize_t (*read)(void *context, char *bytes, size_t room); /* or null */
    void *context;
} Feed;

typedef struct {
    int descriptor;
    Feed feed;
    size_t read_size;
    uint64_t start, size; /* of a regular file when it was opened, else 0 */
    bool is_file;
    bool keeps_paragraphs; /* blocks are to end at empty lines */
    bool lacks_paragraphs; /* a whole read had none, which stopped the threads; do without now */
    int error;             /* the errno that ended it */
    Dialect dialect;

    Conversion conversion;
    bool may_convert; /* no row has taken the input, and one still may */
    bool is_drained;  /* the converter has had the last piece */

    Buffer pending;        /* read and not handed out */
    bool unsearched;       /* `pending` may hold whole records */
    size_t searched;       /* its size when it last held none */
    uint64_t offset, line; /* of `pending` */
    uint64_t lines_to_drop;
    bool cut_short; /* the writer may have been killed, so a last line needs its newline */
    bool exhausted, added_newline, looked_at, binary, bare_returns, after_return;

    bool shared; /* threads claim parts of the file, starting from `origin` */
    uint64_t origin;
    size_t seats; /* or 0 */
    atomic_size_t drawn, turn, sleepers;
    atomic_bool is_stopping;
    atomic_uint_least64_t progress; /* bytes read */
    pthread_mutex_t lock;
    pthread_cond_t turned;
} BlockReader;

enum { READ_SIZE = 128 * 1024, LARGEST_PIPE = 1 << 20 };

/* The reader does not close its descriptor. */
void reader_init(BlockReader *reader, int descriptor, uint64_t skipped_lines);
void reader_free(BlockReader *reader);

/* Lets a converter take the input while it is peeked at. */
void reader_allow_conversion(BlockReader *reader, Reading reading);

/* Puts whole lines before an input that is taken up in its middle. */
void reader_recall(BlockReader *reader, Text lines);

/* Those that were read and not handed out. */
uint64_t reader_held_lines(const BlockReader *reader);

/* Gathers the opening lines without using them up, and shows the whole ones in `block`. It is
 * ready once there are `lines` of them, the input has ended, or a line is overlong. */
ReadOutcome reader_peek(BlockReader *reader, size_t lines, Patience patience, Block *block);

/* Drops the first bytes of what was peeked at. */
void reader_skip(BlockReader *reader, size_t size);

/* Does the same, and sets where records end. */
void reader_begin(BlockReader *reader, Dialect dialect, size_t skipped);

/* Lets threads take blocks, until one of them stops them all. With no seats, whoever asks first
 * gets the next block, which is quicker on a busy machine. */
void reader_seat(BlockReader *reader, size_t seats);
void reader_stop(BlockReader *reader);

/* A ready block may be empty, as it is for a thread that is stopped. */
ReadOutcome reader_take(BlockReader *reader, Patience patience, Block *block);

/* Where a line of the block is in the input as the user has it. */
uint64_t block_origin(const Block *block, uint64_t line);

/* Why the input ended before its end, or null. */
const char *reader_failure(const BlockReader *reader);

/* Makes PADDING bytes after a buffer's contents readable. */
void pad_buffer(Buffer *buffer);

#endif
