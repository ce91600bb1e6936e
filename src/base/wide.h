/* Builds a hot loop, written once in plain C, for today's x86 processors as well as for all. */
#ifndef CMX_BASE_WIDE_H
#define CMX_BASE_WIDE_H

#include "base/compiler.h"

/* Whether WIDE code may run. Choosing the scan kernel sets it. */
extern bool wide_is_on;

#if defined(__x86_64__) || defined(__i386__)
#define HAVE_X86
#define WIDE [[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt")]]
#else
#define WIDE
#endif

/* Defines `name` as the faster build of the ALWAYS_INLINE `body`, which returns nothing. */
#define BUILD_TWICE(name, body, parameters, arguments)                                             \
    WIDE NEVER_INLINE void name##_wide parameters {                                                \
        body arguments;                                                                            \
    }                                                                                              \
    static void name parameters {                                                                  \
        if (wide_is_on)                                                                            \
            name##_wide arguments;                                                                 \
        else                                                                                       \
            body arguments;                                                                        \
    }

#endif
