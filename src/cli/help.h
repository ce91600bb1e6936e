/* The options that print something about cmx itself, and exit. */
#ifndef CMX_CLI_HELP_H
#define CMX_CLI_HELP_H

#include "cli/argument.h"

void print_help(const Argument *argument);
void print_metrics(const Argument *argument);
void print_version(const Argument *argument);

/* Exits, with trouble if what was printed could not be written. */
_Noreturn void exit_after_printing(void);

#endif
