/* Parses the command line by the table of options, and refuses the pairs that it rules out. */
#ifndef CMX_CLI_PARSE_H
#define CMX_CLI_PARSE_H

#include "run/config.h"

void parse_command_line(Config *config, int argc, char **argv);

#endif
