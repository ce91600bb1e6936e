/* Messages on standard error, each one line that starts with "cmx: ". Controls in them are made
 * visible, so any text may be quoted, from any thread. */
#ifndef CMX_BASE_MESSAGE_H
#define CMX_BASE_MESSAGE_H

#include "base/compiler.h"

#include <time.h>

typedef enum { STATUS_OK, STATUS_UNMET, STATUS_TROUBLE } Status;

/* Something worth knowing that is not an error. */
PRINTF_LIKE(1) void message_note(const char *format, ...);
void message_silence_notes(void);

/* What to do to the terminal before each message, such as erase a progress line; or null. */
void message_set_prelude(void (*prepare)(void));

/* The start of something that was said. */
typedef struct {
    time_t at;
    bool is_error;
    char words[512]; /* with its controls still in it */
} Message;

/* Takes the oldest of the last few messages, if any is left, for a screen that covers them. */
bool message_take(Message *message);

/* Says a state of affairs when it starts to hold, and not again while it stands. The same words
 * end it. */
typedef enum { STANDING_NOTE, STANDING_ERROR } Standing;
PRINTF_LIKE(3) void message_while(bool holds, Standing kind, const char *format, ...);

/* Those that stand, by index from 0, for a screen that covers them. */
bool message_standing(size_t index, Message *message);

PRINTF_LIKE(1) void message_error(const char *format, ...);

/* Complains and exits with STATUS_TROUBLE. */
[[noreturn]] PRINTF_LIKE(1) void message_fatal(const char *format, ...);

#endif
