/* Suggestions: the likeliest fields, for a message that has to ask. None is ever acted on. */
#ifndef CMX_DETECT_SUGGEST_H
#define CMX_DETECT_SUGGEST_H

#include "detect/header.h"

/* Ends `why` with a whole command that names them, if any pair of columns could do. It keeps what
 * `options` give for the truth and the prediction, where that exists. */
void suggest_fields(Buffer *why, const Sample *sample, const Header *header,
                    const SchemaOptions *options);

#endif
