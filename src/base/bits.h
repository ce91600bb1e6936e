/* Bits: numbers packed into few bits, to be read back in the same order by the same process.
 *
 * A column is cut into blocks. Each holds its least number, and of the others only the bits in
 * which their excesses over it differ. */
#ifndef CMX_BASE_BITS_H
#define CMX_BASE_BITS_H

#include "base/alloc.h"

#include <stdint.h>

/* A zeroed one is empty. */
typedef struct {
    LIST(uint64_t) words;
    uint64_t size; /* in bits */
} Bits;

typedef struct {
    const uint64_t *words;
    uint64_t at;
} BitReader;

void bits_put(Bits *bits, uint64_t number);
uint64_t bits_get(BitReader *reader);

void bits_put_bytes(Bits *bits, const char *bytes, size_t count);
void bits_get_bytes(BitReader *reader, char *bytes, size_t count);

/* Leaves a whole word to be filled in later, and returns its place in `words`. */
size_t bits_put_word(Bits *bits);
uint64_t bits_get_word(BitReader *reader);

void bits_put_column(Bits *bits, const uint64_t *numbers, size_t count);
void bits_get_column(BitReader *reader, uint64_t *numbers, size_t count);

/* Gives back the room to grow. Readers are made after this. */
void bits_trim(Bits *bits);

#endif
