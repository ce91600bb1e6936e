/* Decides which class each column of --probs is about. */
#ifndef CMX_READ_PROBS_H
#define CMX_READ_PROBS_H

#include "read/layout.h"

/* Sets the picks' labels, given some true labels. False if it cannot; then `why` says so. */
bool probs_name_classes(Layout *layout, const Request *request, const Texts *truths, Buffer *why);

#endif
