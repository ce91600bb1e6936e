#include "read/half.h"

#include "read/names.h"
#include "read/number.h"

static bool has_known_name(const Header *header) {
    for (size_t i = 0; i < header->names.count; i++) {
        const Text name = header->names.fields[i];
        if (name_is_id(name) ? header->names.count == 2 : name_meaning(name) != MEANS_NOTHING)
            return true;
    }
    return false;
}

/* A leading number is no label where it counts the lines, or is one of shares that add up to 1. */
static bool is_table(const Sheet *sheet, size_t first) {
    const size_t rows = sheet->line_count - first;
    bool numbered = rows >= (sheet->width == 2 ? 3 : 8), shares = rows > 0;
    const double start = rows ? number_parse(sheet_field(&sheet->lines[first], 0)) : 0;
    for (size_t row = 0; row < rows; row++) {
        const SheetLine *const line = &sheet->lines[first + row];
        double total = 0;
        for (size_t i = 0; i < line->count; i++)
            total += number_parse(line->fields[i]);
        shares = shares && line->count > 1 && fabs(total - 1) < 0.02;
        numbered =
            numbered && line->count > 1 && number_parse(line->fields[0]) == start + (double)row;
    }
    return numbered || shares;
}

void half_choose(Sheet *sheet, Header *header, Text opening, Request *request) {
    for (Role given = ROLE_TRUTH; given <= ROLE_PROBS; given++)
        if (request->fields[given].size)
            return;
    if (sheet->dialect.syntax == SYNTAX_JSON || has_known_name(header) ||
        is_table(sheet, header->found ? header->line + 1 : 0))
        return;
    sheet_free(sheet);
    sheet_read(sheet, opening, dialect_of(request->separator ? request->separator : ' '));
    size_t numbers = 0;
    for (size_t row = 0; row < sheet->line_count; row++)
        numbers += label_is_number(sheet_field(&sheet->lines[row], 0));
    if (2 * numbers <= sheet->line_count || sheet->width == 1) {
        sheet_free(sheet);
        sheet_read(sheet, opening, (Dialect){SYNTAX_LINES, '\n'});
    }
    request->fields[request->part == PART_TRUTH ? ROLE_TRUTH : ROLE_PRED] = text_of("1");
    *header = header_find(sheet, request);
}
