#include "syntax.h"

#include "documents.h"
#include "sample.h"

#include <stdlib.h>
#include <string.h>

static void write_quoted(FILE *out, const char *text, char escape, const char *newline) {
    putc('"', out);
    for (; *text; text++) {
        if (*text == '"' || (*text == '\\' && escape == '\\'))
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
    if (field->is_list && strchr(field->value, sample->syntax->separator))
        return true;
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

void syntax_end_line(FILE *out, const Sample *sample, const char *text) {
    fputs(text, out);
    fputs(sample->has[CRLF] ? "\r\n" : "\n", out);
}

void syntax_write_value(FILE *out, const Field *field) {
    if (!*field->value)
        fputs("null", out);
    else if (field->is_number || field->is_list)
        fputs(field->value, out);
    else
        write_quoted(out, field->value, '\\', "\\n");
}

void syntax_write_object(FILE *out, const Sample *sample, const Field *fields, size_t count,
                         const char *gap) {
    size_t first = sample->has[MOVING_KEYS] ? random_below(count) : 0;
    for (size_t i = 0; i < count; i++) {
        const Field *field = &fields[(first + i) % count];
        fprintf(out, "%c%s\"%s\": ", i ? ',' : '{', gap, field->name);
        syntax_write_value(out, field);
    }
    fputs(*gap == '\n' ? "\n}" : "}", out);
}

static void write_object(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    syntax_write_object(out, sample, fields, count, sample->count % 2 ? " " : "");
}

static void write_pretty(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    syntax_write_object(out, sample, fields, count, "\n  ");
}

static void write_prefixed(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    if (sample->count % 3)
        fprintf(out, "2026-03-02 10:00:01,%zu INFO [serve] ", random_below(1000));
    else
        fputs("[pod/model-7d9/app] ", out);
    write_object(out, sample, fields, count);
}

static void write_in_string(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    char *text = nullptr;
    size_t size = 0;
    FILE *inner = open_memstream(&text, &size);
    if (!inner)
        die("open_memstream");
    write_object(inner, sample, fields, count);
    putc('\n', inner);
    file_close(inner);
    fputs("{\"log\":", out);
    write_quoted(out, text, '\\', "\\n");
    fputs(",\"stream\":\"stdout\"}", out);
    free(text);
}

static void write_logfmt(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    fputs("level=info msg=\"saw pred=x\"", out);
    size_t first = sample->has[MOVING_KEYS] ? random_below(count) : 0;
    for (size_t i = 0; i < count; i++) {
        const Field *field = &fields[(first + i) % count];
        fprintf(out, " %s=", field->name);
        if (strpbrk(field->value, " \"\n"))
            write_quoted(out, field->value, '\\', "\\n");
        else
            fputs(field->value, out);
    }
}

/* Each field has a tag for each token. The end of the row leaves a blank line. */
static void write_tokens(FILE *out, const Sample *sample, const Field *fields, size_t count) {
    const char *tags[2] = {fields[0].value, fields[count - 1].value};
    while (*tags[0]) {
        fprintf(out, "word%zu", random_below(100000));
        for (size_t i = 0; i < count && i < COUNT(tags); i++) {
            size_t size = strcspn(tags[i], " ");
            fprintf(out, "%c%.*s", sample->count % 2 ? ' ' : '\t', (int)size, tags[i]);
            tags[i] += size + (tags[i][size] == ' ');
        }
        syntax_end_line(out, sample, "");
    }
}

// clang-format off
static const Trait RULED_TRAITS[] = {
    ID, TEXT, GROUPS, WEIGHTS, TRUTH_FILE, OUTPUT_FIRST, BY_NAME, BY_NUMBER, WHERE, NUMBERS, SORTED,
    IGNORE, LATE_EMPTY, LATE_NA, UNPARTNERED, MAPPED, REPLIES, CRLF, BOM, SHUFFLED, BIG, TWO_KEYS,
    TIME_STEP, JOINED, INDICATORS, SET_SCORES, STRICT, RIVAL, RIVAL_SHUFFLED, NO_TRAIT};
static const Trait TOKEN_TRAITS[] = {
    TRUTH_FILE, STRICT, CRLF, BOM, BLANK_LINES, NO_LAST_NEWLINE, RIVAL, RIVAL_SHORT, BIG, NO_TRAIT};
static const Trait MATRIX_TRAITS[] = {OUTPUT_FIRST, NUMBERS, IGNORE, CRLF, BOM, NO_TRAIT};

const Syntax syntaxes[] = {
    {"commas", {TABLE, CSV}, ',', write_delimited},
    {"blanks", {TABLE, BLANKS}, ' ', write_delimited},
    {"tabs", {TABLE, TABS}, '\t', write_delimited},
    {"semicolons", {TABLE, CSV, SEMICOLONS}, ';', write_delimited},
    {"json-lines", {JSON, LOG}, 0, write_object},
    {"json-prefixed", {JSON, LOG}, 0, write_prefixed},
    {"json-in-string", {JSON, LOG, IN_STRING}, 0, write_in_string},
    {"json-pretty", {JSON, PRETTY}, 0, write_pretty},
    {"logfmt", {LOGFMT, LOG}, 0, write_logfmt},
    {"json-array", {JSON, DOCUMENT}, .write_document = document_array},
    {"json-wrapped", {JSON, DOCUMENT}, .write_document = document_wrapped},
    {"json-keyed", {JSON, DOCUMENT, ID}, .write_document = document_keyed},
    {"json-columns", {JSON, DOCUMENT, COLUMNS}, .write_document = document_columns},
    {"ruled", {TABLE, HEADER, DOCUMENT}, .write_document = document_ruled, RULED_TRAITS},
    {"matrix", {MATRIX, HEADER, DOCUMENT}, .write_document = document_matrix, MATRIX_TRAITS},
    {"conll", {TOKENS}, 0, write_tokens, .allows = TOKEN_TRAITS},
};
// clang-format on

const size_t syntax_count = COUNT(syntaxes);
const Syntax *const syntax_csv = &syntaxes[0];
