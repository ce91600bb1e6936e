/* Advice: what is worth saying about a schema that is probably, but not surely, what was meant. */
#ifndef CMX_DETECT_ADVICE_H
#define CMX_DETECT_ADVICE_H

#include "detect/header.h"

/* "cause; remedy" in the schema's arena, or empty. */
Text advice_on(Schema *schema, const Sample *sample, const Header *header);

#endif
