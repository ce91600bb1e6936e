/* The arguments of --map: pairs such as A=B, or files of them. These exit at a fault. */
#ifndef CMX_CLI_RENAMES_H
#define CMX_CLI_RENAMES_H

#include "detect/rewriting.h"

void renames_add_pair(Rewriting *rewriting, Text pair);
void renames_add_file(Rewriting *rewriting, const char *path);

#endif
