/* The terminal: its size, what it can do, and a progress line on it. */
#ifndef CMX_RUN_TERMINAL_H
#define CMX_RUN_TERMINAL_H

#include <stddef.h>

typedef struct {
    size_t width, height;
} Screen;

Screen terminal_size(int descriptor);

/* Whether the descriptor is a terminal that can move its cursor. */
bool terminal_can_redraw(int descriptor);
bool terminal_wants_color(void);

/* The line goes to standard error, and any message erases it. */
void progress_show(double bytes, double total_bytes, double seconds);
void progress_erase(void);

#endif
