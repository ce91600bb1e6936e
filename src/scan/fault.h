/* Why a line is bad, and the limits that make it so. */
#ifndef CMX_SCAN_FAULT_H
#define CMX_SCAN_FAULT_H

enum { LONGEST_RECORD = 16 << 20, LONGEST_LABEL = 4 << 10, DEEPEST_JSON = 256 };

typedef enum {
    FAULT_NONE,
    FAULT_UNWANTED, /* these two make it ignored instead: it fails --where, or is a log's prose */
    FAULT_PROSE,
    FAULT_FEW_FIELDS,
    FAULT_MANY_FIELDS,
    FAULT_COMMENT, /* starts with "#" and has another width; most are no fault at all */
    FAULT_LONG_RECORD,
    FAULT_LONG_LABEL,
    FAULT_OPEN_QUOTE,
    FAULT_LONE_QUOTE,
    FAULT_TORN_LINE,
    FAULT_NOT_JSON,
    FAULT_INNER_JSON,
    FAULT_DEEP_JSON,
    FAULT_NESTED_VALUE,
    FAULT_KEY_TWICE,
    FAULT_OTHER_KEY,
    FAULT_NOT_LIST,
    FAULT_LIST_OPEN,
    FAULT_LIST_QUOTE,
    FAULT_LIST_ITEMS,
    FAULT_LIST_NESTED,
    FAULT_LIST_SHORTENED,
    FAULT_LIST_LENGTH,
    FAULT_NOT_ONE_LABEL,
    FAULT_NOT_SINGLE,
    FAULT_INDICATOR,
    FAULT_SCORE,
    FAULT_WEIGHT,
    FAULT_WEIGHT_COMMA,
    FAULT_TIME,
    FAULT_NO_TIME,
    FAULT_KEY_NUMBER,
    FAULT_KEY_COMMA,
    FAULT_NEW_CLASS,
    FAULT_OTHER_HEADER,
    FAULT_ID_WAITS,
    FAULT_TAG,
    FAULT_TAG_COUNT,
    FAULT_SENTENCE_WEIGHT,
} Fault;

/* Whether the line's fields were all found, so that a filter may still drop it. */
static inline bool fault_leaves_fields(Fault fault) {
    return fault == FAULT_OTHER_KEY || fault == FAULT_NEW_CLASS || fault == FAULT_INNER_JSON;
}

/* "cause; remedy" */
const char *fault_message(Fault fault);

#endif
