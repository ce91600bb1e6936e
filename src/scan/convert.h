/* The table of converters. Each rewrites one kind of input that is not a record to a line, such as
 * a JSON array, as lines of a syntax. The reader applies it before it cuts blocks, so nothing after
 * that knows the difference.
 *
 * The rows are shown the opening bytes in turn, and again after each read, until one takes them or
 * the schema is settled. That row is then given all the input, in pieces that end anywhere. It says
 * how much of a piece it has used, and gets the rest again in front of the next. */
#ifndef CMX_SCAN_CONVERT_H
#define CMX_SCAN_CONVERT_H

#include "base/arena.h"
#include "base/buffer.h"

/* What a key or a column is, going by its name. A label is the truth if nothing else is. */
typedef enum { KEY_OTHER, KEY_LABEL, KEY_TRUTH, KEY_PREDICTION } KeyKind;

enum { MOST_CONVERTED_FIELDS = 16 };

/* How an input is to be read. It starts as the user's wish, and the row that takes the input
 * changes it to suit the lines that it writes. */
typedef struct {
    Text syntax;                        /* of --syntax, or empty */
    Text fields[MOST_CONVERTED_FIELDS]; /* by role: the truth, the prediction, and so on */
    char separator;                     /* or 0 */
    bool has_header, lacks_header;      /* neither, if it is to be guessed */
    bool has_lists;                     /* of labels in each record, as --sets and --spans say */
    Text weight;                        /* a field that the row adds, or empty */
    Text remark;                        /* on what the row assumed, or empty */

    const char *lone_key; /* for a bare label, where the input holds only a part of each record */
    KeyKind (*kind_of)(Text name); /* by any word in it */
    bool (*is_known)(Text name);   /* outright */
} Reading;

typedef enum {
    VERDICT_NO,   /* not on these bytes; it may be asked again with more */
    VERDICT_WAIT, /* nothing may be made of them until more have come */
    VERDICT_YES,
} Verdict;

typedef struct Converter Converter;
typedef LIST(uint64_t) LineNumbers;

typedef struct {
    Reading reading;
    const Converter *converter; /* or null */
    void *state;                /* the row's own */
    Arena arena;                /* for what lasts as long as the input */

    uint64_t line, offset; /* of the first byte that is not used yet; the row moves `line` on */
    Buffer *out;
    LineNumbers origins; /* where each line of `out` was in the input */
    bool has_more;       /* set by a row that wants another call after the last piece */
    Buffer failure;      /* which ends the input */
    Buffer held;         /* bytes that were not used */
} Conversion;

struct Converter {
    const char *syntax; /* under any other --syntax the row is not asked */

    /* `opening` has no byte order mark, may end within a line, and is followed by PADDING. Only
     * with VERDICT_YES may the row change the conversion. It cannot wait once `is_all`. */
    Verdict (*recognise)(Conversion *conversion, Text opening, bool is_all);

    /* Adds whole lines to `out`, and returns how much of `text`, which is padded, it has used.
     * Text that is not used stays where it is once `is_last`. */
    size_t (*convert)(Conversion *conversion, Text text, bool is_last);

    void (*close)(Conversion *conversion); /* releases `state`; may be null */
};

extern const Converter JSON_CONVERTER, COLUMNS_CONVERTER;

extern const Converter MATRIX_CONVERTER, RULED_CONVERTER, CAPTIONS_CONVERTER;

/* Asks the rows, and sets `converter` if one says yes. */
Verdict conversion_choose(Conversion *conversion, Text opening, bool is_all);

/* Converts the next piece, which is padded and has `room` bytes to spare in front. */
void conversion_feed(Conversion *conversion, char *bytes, size_t size, size_t room, bool is_last);
void conversion_free(Conversion *conversion);

/* Whether the options speak of the fields of records as the input has them. */
static inline bool reading_asks_for_records(const Reading *reading) {
    bool asks = reading->lacks_header || reading->lone_key || reading->has_lists;
    for (size_t role = 0; role < MOST_CONVERTED_FIELDS; role++)
        asks |= reading->fields[role].size > 0;
    return asks;
}

/* For the rows: ends a line of `out`, which came from line `origin` of the input. */
static inline void conversion_end_line(Conversion *conversion, uint64_t origin) {
    buffer_add_byte(conversion->out, '\n');
    if (RARELY(conversion->origins.count == conversion->origins.capacity))
        APPEND(conversion->origins) = origin;
    else
        conversion->origins.items[conversion->origins.count++] = origin;
}

/* Adds a field of CSV in quotes. */
void conversion_add_quoted(Conversion *conversion, Text text, uint64_t origin);

#endif
