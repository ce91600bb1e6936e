/* The monotonic clock. */
#ifndef CMX_BASE_CLOCK_H
#define CMX_BASE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. Safe in a signal handler. */
static inline double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
