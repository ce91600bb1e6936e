/* The options that print something about cmx itself, and exit. */
#ifndef CMX_CLI_HELP_H
#define CMX_CLI_HELP_H

#include "cli/argument.h"

void help_print(const Argument *argument);
void help_print_short(const Argument *argument);
void help_print_metrics(const Argument *argument);
void help_print_version(const Argument *argument);

/* Exits, with trouble if what was printed could not be written. */
[[noreturn]] void help_exit(void);

#endif
