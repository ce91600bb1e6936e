/* UTF-8 and what Unicode says of a character, the same under any locale and any C library. */
#ifndef CMX_BASE_UNICODE_H
#define CMX_BASE_UNICODE_H

#include "base/buffer.h"

#define NOT_UTF8 UINT32_MAX

/* Takes a character off a text that is not empty; or else one byte, and returns NOT_UTF8. */
uint32_t unicode_take(Text *rest);

/* Whether it would command a terminal, reorder or break a line, or spoil XML. */
bool unicode_is_control(uint32_t code);

/* Adds the text with its case folded. Bytes that are not UTF-8 stay as they are. */
void unicode_add_folded(Buffer *out, Text text);

#endif
