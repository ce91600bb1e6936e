/* Messages on standard error, each one line that starts with "cmx: ". */
#ifndef CMX_BASE_MESSAGE_H
#define CMX_BASE_MESSAGE_H

#include "base/compiler.h"

typedef enum { STATUS_OK, STATUS_UNMET, STATUS_TROUBLE } Status;

/* Something worth knowing that is not an error. */
PRINTF_LIKE(1) void note(const char *format, ...);
void silence_notes(void);

/* What to do to the terminal before each message, such as erase a progress line; or NULL. */
void before_messages(void (*prepare)(void));

/* The last message, or "". */
const char *last_message(void);

PRINTF_LIKE(1) void complain(const char *format, ...);

/* Complains and exits with STATUS_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

#endif
