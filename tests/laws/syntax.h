/* The table of syntaxes: how a row of fields becomes bytes. */
#ifndef CMX_LAWS_SYNTAX_H
#define CMX_LAWS_SYNTAX_H

#include "traits.h"

typedef struct {
    const char *name;
    char value[48];
    bool is_number;
    bool is_verbatim; /* written with no quoting, whatever it holds */
} Field;

typedef struct {
    const char *name;
    Trait traits[4];
    char separator;
    /* Writes all but the line's end. */
    void (*write_row)(FILE *out, const Sample *sample, const Field *fields, size_t count);
} Syntax;

extern const Syntax syntaxes[];
extern const size_t syntax_count;

#endif
