/* The text report in a given number of lines, for a screen that is drawn again and again. */
#ifndef CMX_FORMAT_TEXT_FIT_H
#define CMX_FORMAT_TEXT_FIT_H

#include "format/format.h"

/* Where the whole is higher than the style allows, figures lose their remarks and share lines, and
 * plots lose their rows. Then the tables get a few rows each, by their rank, and after that what
 * room is left. The first of them is written even if it does not fit, and so are the sections of
 * groups. */
void text_fit(Buffer *out, const Document *document, const Style *style);

#endif
