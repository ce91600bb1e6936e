#include "syntax.h"

#include "sample.h"

#include <string.h>

static void write_quoted(FILE *out, const char *text, char escape, const char *newline) {
    putc('"', out);
    for (; *text; text++) {
        if (*text == '"')
            putc(escape, out);
        if (*text == '\n')
            fputs(newline, out);
        else
            putc(*text, out);
    }
    putc('"', out);
}

static bool needs_quotes(const Sample *sample, const Field *field) {
    if (field->is_verbatim || field->is_number || !*field->value)
        return false;
    return sample->has[QUOTED] || strpbrk(field->value, "\"\n");
}

static void write_delimited(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i)
            putc(sample->syntax->separator, out);
        if (needs_quotes(sample, &fields[i]))
            write_quoted(out, fields[i].value, sample->has[SPARK_ESCAPES] ? '\\' : '"', "\n");
        else
            fputs(fields[i].value, out);
    }
    if (sample->has[HADOOP_TAB])
        putc('\t', out);
}

static void write_object(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    size_t first = sample->has[MOVING_KEYS] ? random_below(count) : 0;
    for (size_t i = 0; i < count; i++) {
        const Field *field = &fields[(first + i) % count];
        fprintf(out, "%s\"%s\": ", i ? ", " : "{", field->name);
        if (!*field->value)
            fputs("null", out);
        else if (field->is_number)
            fputs(field->value, out);
        else
            write_quoted(out, field->value, '\\', "\\n");
    }
    putc('}', out);
}

const Syntax syntaxes[] = {
    {"blanks", {TABLE, BLANKS}, ' ', write_delimited},
    {"tabs", {TABLE, TABS}, '\t', write_delimited},
    {"commas", {TABLE, CSV}, ',', write_delimited},
    {"semicolons", {TABLE, CSV, SEMICOLONS}, ';', write_delimited},
    {"json-lines", {JSON}, 0, write_object},
};

const size_t syntax_count = COUNT(syntaxes);
