/* What the two halves of a BlockReader share: reader_peek.c gathers the opening, and reader.c hands
 * out blocks. */
#ifndef CMX_SCAN_READER_STEPS_H
#define CMX_SCAN_READER_STEPS_H

#include "scan/reader.h"

/* A short unfinished record is copied in front of the next read, into the HEADROOM. */
enum { HEADROOM = 4096 };

ssize_t reader_read_stream(const BlockReader *reader, Patience patience, char *bytes, size_t size);

/* Makes each CR or CRLF an LF, wherever reads divide them, and returns the new size. */
size_t reader_replace_returns(BlockReader *reader, char *bytes, size_t size);

/* Notes what a read brought, and returns its size. */
size_t reader_receive(BlockReader *reader, char *bytes, ssize_t got, int error);

/* Adds what the converter makes of a read to `pending`. */
void reader_convert(BlockReader *reader, char *bytes, size_t size, size_t room);

/* Drops unwanted lines, and ends the last line if the input did not. */
void reader_tidy_pending(BlockReader *reader);

void reader_place_block(const BlockReader *reader, Block *block, Text text);

ReadOutcome reader_drop_overlong(BlockReader *reader, Block *block);

#endif
