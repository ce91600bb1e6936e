/* The monotonic clock, and the time of day. */
#ifndef CMX_BASE_CLOCK_H
#define CMX_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Seconds since some fixed moment. Safe in a signal handler. */
static inline double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Of Unix time, in the year 9999. */
constexpr uint64_t LATEST_MILLISECOND = 253402300799999;

/* Unix time, which means the same to the next run. */
static inline uint64_t clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
