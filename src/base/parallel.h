/* Runs tasks that touch nothing of one another's side by side, so the result is that of a loop. */
#ifndef CMX_BASE_PARALLEL_H
#define CMX_BASE_PARALLEL_H

#include <stddef.h>

/* The most threads at a time, the caller's included. It is 1 until this is called. */
void parallel_allow(size_t threads);

/* Calls `task` once with each number below `count`, on at most `threads` threads. */
void parallel_each(size_t count, size_t threads, void (*task)(void *context, size_t number),
                   void *context);

#endif
