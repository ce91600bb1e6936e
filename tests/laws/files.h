/* Writes a sample into the current directory, as these files:
 *
 *   input              all the records
 *   input.1 to .3      the pieces, each a file in its own right, with any header
 *   split.1 to .3      with a header: `input` cut at the same records, so only the first has it
 *   truth, truth.N     the same for --truth, if the sample has it
 *   rival              all the records of its rival, if it has one
 */
#ifndef CMX_LAWS_FILES_H
#define CMX_LAWS_FILES_H

#include "sample.h"

void files_write(const Sample *sample);

#endif
