/* Streams packed without loss into a byte or two a score. A stream may borrow packed ones as its
 * parts, and they stay packed through merges, so that a report unpacks one class at a time. */
#ifndef CMX_COUNT_PACKED_H
#define CMX_COUNT_PACKED_H

#include "count/scores.h"

void packed_put(Bits *bits, const Scores *scores);

/* Gives empty `scores` the streams that packed_put wrote. They borrow the bits. */
void packed_lend(BitReader *reader, Scores *scores);

/* Turns the packed parts of a stream into its own scores, and settles it. */
void packed_open(Stream *stream, StreamSetup setup);

#endif
