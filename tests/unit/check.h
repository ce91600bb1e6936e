/* A small harness: tests register themselves, and each starts from the same random seed. */
#ifndef CMX_TESTS_CHECK_H
#define CMX_TESTS_CHECK_H

#include "scan/kernel.h"

#include <math.h>
#include <stdio.h>

void add_test(const char *name, void (*run)(void));

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    [[gnu::constructor]] static void add_##name(void) {                                            \
        add_test(#name, name);                                                                     \
    }                                                                                              \
    static void name(void)

[[noreturn]] PRINTF_LIKE(3) void fail(const char *file, int line, const char *format, ...);

#define CHECK_THAT(condition, ...) ((condition) ? (void)0 : fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)

static inline bool is_near(double got, double wanted, double tolerance) {
    return fabs(got - wanted) <= tolerance * fabs(wanted);
}

uint64_t random_bits(void);
size_t random_below(size_t limit);
double random_share(void);

/* Chooses the next kernel that this processor has. `*index` starts as 0. */
bool next_kernel(size_t *index);

#endif
