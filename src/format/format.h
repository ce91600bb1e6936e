/* The table of formats. Each writes any document, and works nothing out itself. */
#ifndef CMX_FORMAT_FORMAT_H
#define CMX_FORMAT_FORMAT_H

#include "base/buffer.h"
#include "report/audience.h"
#include "report/table.h"

#include <time.h>

typedef struct {
    int digits;           /* decimals that people see */
    bool bare;            /* no header rows, titles or captions */
    bool is_text;         /* the format that escapes controls itself, and may add colours */
    bool color, unicode;  /* what the terminal may be sent */
    size_t width, height; /* of the terminal, or 0 for no limit */
    bool cuts_title;      /* to one line */
    bool is_dense;        /* named figures share lines, and lose their remarks */

    /* When a report in a series was made, else null. */
    const struct timespec *time;
    size_t values_after_time; /* in a line of tsv or csv */

    Texts inputs; /* their names, where "-" is standard input */

    /* The file that the report replaces, or null if it goes to a stream. */
    const char *path;

    /* The header row that this stream last saw, so that a series need not repeat it. */
    Buffer *last_header;
} Style;

typedef struct {
    const char *name;
    const char *extensions; /* of its files, with blanks between */
    Audience audience;
    bool shows_quotes;
    void (*write)(Buffer *out, const Document *document, const Style *style); /* null: counts */
} Format;

/* The first is the default. */
extern const Format FORMATS[];
extern const size_t FORMAT_COUNT;

/* For a name that the program itself gives. */
const Format *format_named(const char *name);

/* By the end of a name that ends in a NUL, or else the default. */
const Format *format_of_file(Text path);

#endif
