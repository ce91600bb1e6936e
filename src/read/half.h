/* With --truth, each file holds half of a record. Where no name says which field that is, it is a
 * leading number or the whole line. */
#ifndef CMX_READ_HALF_H
#define CMX_READ_HALF_H

#include "read/header.h"

/* If that rule applies, reads the sheet and its header again, and puts the field in `request`. */
void half_choose(Sheet *sheet, Header *header, Text opening, Request *request);

#endif
