/* Advice: what is worth saying about a layout that is probably, but not surely, what was meant. */
#ifndef CMX_DETECT_ADVICE_H
#define CMX_DETECT_ADVICE_H

#include "detect/header.h"

/* "cause; remedy" in the layout's arena, or empty. */
Text advice_on(Layout *layout, const Sample *sample, const Header *header);

#endif
