/* Answers: finds which of a few labels a reply in free text gives. The first rule that fits wins:
 * the reply is an answer, apart from case and the marks around it; the last answer that follows a
 * cue such as "answer is"; the only answer that the reply names. */
#ifndef CMX_DETECT_ANSWERS_H
#define CMX_DETECT_ANSWERS_H

#include "base/buffer.h"

typedef struct Answers Answers;

/* No label is empty. They are borrowed, and the result may be shared by threads. */
Answers *answers_new(const Texts *labels);
void answers_free(Answers *answers);

/* One of the labels, or an empty text. The reply does not lie in `scratch`. */
Text answers_find(const Answers *answers, Text reply, Buffer *scratch);

#endif
