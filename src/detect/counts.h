/* Recognises a table of counts: a line for each pair of labels, with how often it occurred. */
#ifndef CMX_DETECT_COUNTS_H
#define CMX_DETECT_COUNTS_H

#include "detect/schema.h"

bool counts_is_name(Text name);

/* Makes the column of counts the weight, if the opening is of such a table. */
bool counts_choose_weight(Schema *schema);

#endif
