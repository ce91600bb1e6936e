/* With --truth, each file holds half of a record. Where no name says which field that is, it is the
 * one after an id, a leading number or the whole line. */
#ifndef CMX_DETECT_TRUTH_FILE_H
#define CMX_DETECT_TRUTH_FILE_H

#include "detect/header.h"

/* Leaves in `options` only the -g and -w that are for this file. If that rule applies,
 * reads the sample and its header again, and puts the field in `options`. */
void truth_file_choose(Sample *sample, Header *header, Text opening, SchemaOptions *options);

#endif
