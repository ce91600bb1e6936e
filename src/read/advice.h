/* Advice: what is worth saying about a layout that is probably, but not surely, what was meant. */
#ifndef CMX_READ_ADVICE_H
#define CMX_READ_ADVICE_H

#include "read/header.h"

/* "cause; remedy" in the layout's arena, or empty. */
Text advice_on(Layout *layout, const Sheet *sheet, const Header *header);

#endif
