/* The command line as it was parsed, so that a message can show it again with a remedy. */
#ifndef CMX_BASE_COMMAND_H
#define CMX_BASE_COMMAND_H

#include "base/buffer.h"

/* The strings must last. `letter` may be 0, `name` and `value` null; an operand has only a value.
 */
void command_remember(char letter, const char *name, const char *value);

/* Adds "; try: cmx", the `remedy`, and the command line without the options that have the
 * space-separated long names `replaced`. */
void command_suggest(Buffer *out, Text remedy, const char *replaced);

/* Adds a space and `word`, quoted for a shell if need be. */
void command_add_word(Buffer *out, Text word);

#endif
