#include "documents.h"

#include "columns.h"

static void write_records(FILE *out, const Rows *rows, bool is_keyed) {
    size_t style = rows->sample->count % 3;
    putc(is_keyed ? '{' : '[', out);
    for (size_t row = 0; row < rows->count; row++) {
        Field fields[MAX_COLUMNS];
        rows->fill(rows, row, fields);
        if (row)
            putc(',', out);
        if (style)
            syntax_end_line(out, rows->sample, "");
        if (is_keyed)
            fprintf(out, "\"%s\": ", fields[0].value);
        syntax_write_object(out, rows->sample, fields + is_keyed, rows->width - is_keyed,
                            style == 2 ? "\n    " : "");
    }
    putc(is_keyed ? '}' : ']', out);
}

void document_array(FILE *out, const Rows *rows) {
    write_records(out, rows, false);
    syntax_end_line(out, rows->sample, "");
}

void document_wrapped(FILE *out, const Rows *rows) {
    fputs("{\"run\": \"a [b] {c}\", \"tags\": [\"x\", \"y\"], \"results\": ", out);
    write_records(out, rows, false);
    syntax_end_line(out, rows->sample, ", \"seconds\": 3}");
}

void document_keyed(FILE *out, const Rows *rows) {
    write_records(out, rows, true);
    syntax_end_line(out, rows->sample, "");
}

void document_columns(FILE *out, const Rows *rows) {
    bool is_indexed = rows->sample->count % 2;
    for (size_t column = 0; column < rows->width; column++) {
        for (size_t row = 0; row < rows->count; row++) {
            Field fields[MAX_COLUMNS];
            rows->fill(rows, row, fields);
            if (row)
                putc(',', out);
            else
                fprintf(out, "%c\"%s\":%c", column ? ',' : '{', fields[column].name,
                        is_indexed ? '{' : '[');
            if (is_indexed)
                fprintf(out, "\"%zu\":", rows->places[row]);
            syntax_write_value(out, &fields[column]);
        }
        putc(is_indexed ? '}' : ']', out);
    }
    syntax_end_line(out, rows->sample, "}");
}

typedef struct {
    const char *left, *between, *right;
} Ruling;

typedef enum { CELL_RULE, CELL_NAME, CELL_VALUE } CellKind;

static void write_ruled_line(FILE *out, const Rows *rows, Ruling ruling, CellKind kind,
                             size_t row) {
    Field fields[MAX_COLUMNS];
    rows->fill(rows, row, fields);
    for (size_t i = 0; i < rows->width; i++) {
        const char *text = kind == CELL_NAME ? fields[i].name : fields[i].value;
        fprintf(out, "%s%*s", i ? ruling.between : ruling.left, fields[i].is_number ? 11 : -11,
                kind == CELL_RULE ? "-----------" : text);
    }
    syntax_end_line(out, rows->sample, ruling.right);
}

void document_ruled(FILE *out, const Rows *rows) {
    enum { MARKDOWN, PSQL, SPARK };
    static const Ruling lines[] = {{"| ", " | ", " |"}, {" ", " | ", ""}, {"|", "|", "|"}};
    static const Ruling rules[] = {{"|:", "-|-", "-|"}, {"-", "-+-", "-"}, {"+", "+", "+"}};
    size_t style = rows->sample->count % COUNT(lines);
    if (style == SPARK)
        write_ruled_line(out, rows, rules[style], CELL_RULE, 0);
    write_ruled_line(out, rows, lines[style], CELL_NAME, 0);
    write_ruled_line(out, rows, rules[style], CELL_RULE, 0);
    for (size_t row = 0; row < rows->count; row++)
        write_ruled_line(out, rows, lines[style], CELL_VALUE, row);
    if (style == SPARK)
        write_ruled_line(out, rows, rules[style], CELL_RULE, 0);
    if (style == PSQL) {
        fprintf(out, "(%zu rows", rows->count);
        syntax_end_line(out, rows->sample, ")");
    }
    if (style != MARKDOWN)
        syntax_end_line(out, rows->sample, "");
}

void document_matrix(FILE *out, const Rows *rows) {
    const Sample *sample = rows->sample;
    bool is_turned = sample->has[OUTPUT_FIRST];
    char separator = sample->count % 2 ? ',' : '\t';
    size_t cells[MAX_CLASSES][MAX_CLASSES] = {{}};
    for (size_t row = 0; row < rows->count; row++) {
        const Record *record = &sample->records[rows->places[row]];
        cells[record->truth][record->prediction]++;
    }
    for (size_t column = 0; column < sample->class_count; column++)
        fprintf(out, "%c%s%s", separator, is_turned ? "True " : "", sample->classes[column]);
    syntax_end_line(out, sample, "");
    for (size_t row = 0; row < sample->class_count; row++) {
        fprintf(out, "%s%s", is_turned ? "Pred " : "", sample->classes[row]);
        for (size_t column = 0; column < sample->class_count; column++)
            fprintf(out, "%c%zu", separator, is_turned ? cells[column][row] : cells[row][column]);
        syntax_end_line(out, sample, "");
    }
}
