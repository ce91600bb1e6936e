/* Shell completions, made from the table of options. */
#ifndef CMX_CLI_COMPLETIONS_H
#define CMX_CLI_COMPLETIONS_H

#include "cli/argument.h"

const char *shell_choice(size_t index);
void completions_print(const Argument *argument);

#endif
