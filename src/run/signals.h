/* Signals, turned into flags and a descriptor that wakes whoever waits for input. */
#ifndef CMX_RUN_SIGNALS_H
#define CMX_RUN_SIGNALS_H

typedef enum { WANTS_REPORT = 1, WANTS_RESET = 2, WANTS_END = 4, WANTS_REDRAW = 8 } Want;

/* Until signals_catch, requests for a report wait instead of killing, and requests to end kill. */
void signals_defer(void);

/* Returns a descriptor that is readable while signals are pending. */
int signals_catch(bool on_resize);

bool signals_pending(void);
bool signals_ending(void); /* one has come that ends the run, whether or not it was taken */

/* The Wants of those that came since the last call. */
unsigned signals_take(void);

/* Dies by the signal that wanted the end, if one came. */
void signals_obey(void);

#endif
