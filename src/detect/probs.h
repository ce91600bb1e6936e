/* Decides which class each column of --probs is about. */
#ifndef CMX_DETECT_PROBS_H
#define CMX_DETECT_PROBS_H

#include "detect/schema.h"

/* Sets the picks' labels, given some true labels. False if it cannot; then `why` says so. */
bool probs_name_classes(Layout *layout, const SchemaOptions *request, const Texts *truths,
                        Buffer *why);

#endif
