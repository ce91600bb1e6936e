/* What each fuzzer defines, and libFuzzer calls with each input. */
#ifndef CMX_TESTS_ENTRY_H
#define CMX_TESTS_ENTRY_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
