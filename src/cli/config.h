/* Resolves the command line into a Config. */
#ifndef CMX_CLI_CONFIG_H
#define CMX_CLI_CONFIG_H

#include "run/config.h"

/* Exits with a message if the options are wrong or cannot work together. The config points into
 * itself, so it must not move. */
void config_init(Config *config, int argc, char **argv);
void config_free(Config *config);

#endif
