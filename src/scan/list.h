/* Lists of labels in one field: a JSON array, what Python, numpy or PostgreSQL print for a list, a
 * tuple or a set, or labels that a separator joins. This is the general code for all of them.
 *
 * The texts that it takes are what a syntax says a field is, so a cell has lost its own quotes. */
#ifndef CMX_SCAN_LIST_H
#define CMX_SCAN_LIST_H

#include "base/buffer.h"
#include "scan/fault.h"

/* A zeroed one is ready. Its items last until the next call, and while the text does. */
typedef struct {
    Texts items;          /* in written order, with no quotes or escapes; null is empty */
    bool is_blank_parted; /* as numpy writes it, with no commas */
    Buffer unescaped;
} ParsedList;

/* Whether a text starts as a list does. */
bool list_opens(Text text);

/* The bracket that ends a list, or 0 for a byte that opens none. */
static inline char list_closer(char opener) {
    return opener == '[' ? ']' : opener == '(' ? ')' : opener == '{' ? '}' : '\0';
}

/* After a fault the items mean nothing. */
Fault list_parse(ParsedList *list, Text text);

/* The items are trimmed, and may be empty. An empty text has none. */
void list_split(ParsedList *list, Text text, Text separator);

void list_free(ParsedList *list);

/* What an item or a cell of indicators says: 0, 1, 1.0, true and so on. */
typedef enum { INDICATOR_OFF, INDICATOR_ON, INDICATOR_MISSING, INDICATOR_OTHER } Indicator;

Indicator list_indicator(Text text);

#endif
