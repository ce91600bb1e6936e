/* The table of syntaxes. Each turns the lines of an input into rows of raw fields. */
#ifndef CMX_SCAN_SYNTAX_H
#define CMX_SCAN_SYNTAX_H

#include "scan/rows.h"
#include "scan/sample.h"

struct Syntax {
    const char *name;
    bool has_keys; /* each record names its own fields, so there is no header */

    /* These two take whole lines, followed by PADDING. */
    bool (*recognise)(Text opening); /* by its shape alone; may be null */
    void (*sample)(Sample *sample, Text opening);

    void (*open)(Rows *rows); /* sets `parser` */
    void (*fill)(
        Rows *rows); /* makes the next rows of the text, one for each record or other line */
    void (*close)(Rows *rows);

    /* What a raw field says, which may lie in `scratch`; and why it cannot be a value. */
    Text (*text)(Text raw, Buffer *scratch);
    Fault (*check)(Dialect dialect, Text raw);
};

extern const Syntax TABLE_SYNTAX, JSON_SYNTAX, LOGFMT_SYNTAX;

/* Ends with null. */
extern const Syntax *const SYNTAXES[];

/* Delimited text for any name but the others'. */
const Syntax *syntax_named(Text name);

/* The first that recognises the opening lines. Delimited text takes whatever is left. */
const Syntax *syntax_of(Text opening);

#endif
