/* The table of syntaxes: how a row of fields becomes bytes. */
#ifndef CMX_LAWS_SYNTAX_H
#define CMX_LAWS_SYNTAX_H

#include "traits.h"

typedef struct {
    const char *name;
    char value[80];
    bool is_number;
    bool is_list;     /* which in JSON is JSON already */
    bool is_verbatim; /* written with no quoting, whatever it holds */
} Field;

/* A file's records, for a syntax that writes them as a whole. */
typedef struct Rows Rows;
struct Rows {
    const Sample *sample;
    const size_t *places; /* in the sample's records */
    size_t count, width;
    void (*fill)(const Rows *rows, size_t row, Field *fields);
    const void *context;
};

typedef struct {
    const char *name;
    Trait traits[5];
    char separator;
    /* Writes all but the line's end. */
    void (*write_row)(FILE *out, const Sample *sample, const Field *fields, size_t count);
    /* In its place, for a DOCUMENT. */
    void (*write_document)(FILE *out, const Rows *rows);
    const Trait *allows; /* if given, the only traits that may be chosen */
} Syntax;

extern const Syntax syntaxes[];
extern const size_t syntax_count;
extern const Syntax *const syntax_csv;

void syntax_write_value(FILE *out, const Field *field);

/* Writes a JSON object, with `gap` before each member. */
void syntax_write_object(FILE *out, const Sample *sample, const Field *fields, size_t count,
                         const char *gap);

void syntax_end_line(FILE *out, const Sample *sample, const char *text);

#endif
