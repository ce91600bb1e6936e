/* What a spelling means on its own: the usual way to write it, and whether it is a number, a
 * boolean or a word for "missing". */
#ifndef CMX_BASE_LABEL_H
#define CMX_BASE_LABEL_H

#include "base/buffer.h"

typedef struct {
    bool literal, ignore_case;
} Folding;

/* Without the white space that a JSON string may keep around a label or a number. */
Text label_trim(Text bare);

/* "+1" and "1.0" are "1", and "TRUE" is "true". The result may lie in `scratch`. */
Text label_fold(Text spelling, Folding folding, Buffer *scratch);

/* Whether two spellings fold to one label. */
bool label_same(Text a, Text b, Folding folding);
bool label_among(Text spelling, const Texts *labels, Folding folding);

bool label_is_boolean(Text spelling);
bool label_is_number(Text spelling);
bool label_means_missing(Text spelling);

#endif
