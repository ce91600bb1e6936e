/* Each separator is tried with each of the first lines as the header. These are the layouts:
 *
 *     true/pred a b          a b           pred      pred a b
 *     a         5 1        a 5 1      true a b       true
 *     b         0 4        b 0 4         a 5 1       a    5 1
 *
 * The last two are R's table and pandas' crosstab. */
#include "scan/ready_matrix.h"

#include "base/dictionary.h"
#include "base/label.h"
#include "base/number.h"
#include "scan/grid.h"
#include "scan/matrix_title.h"
#include "scan/sample.h"

enum { MOST_TITLES = 8 };

/* NaN unless it is a number from 0 up. Commas group thousands, except beside semicolons. */
static double count_in(Text cell, char separator) {
    Text rest = cell;
    const Text first = text_take_digits(&rest);
    double count = number_parse(first);
    bool is_grouped = separator != ';' && first.size && first.size <= 3 && count > 0;
    while (is_grouped && text_take(&rest, ",")) {
        const Text group = text_take_digits(&rest);
        is_grouped = group.size == 3;
        count = 1000 * count + number_parse(group);
    }
    cell.size -= cell.size && text_end(cell)[-1] == '%';
    count = is_grouped && !rest.size ? count : number_parse(cell);
    return count >= 0 && isfinite(count) ? count : (double)NAN;
}

static KeyKind kind_of(const Reading *reading, Text name) {
    const KeyKind kind = reading->kind_of(text_trim(name));
    return kind == KEY_TRUTH || kind == KEY_PREDICTION ? kind : KEY_OTHER;
}

/* A corner such as "true/pred" speaks of the rows and then of the columns. */
static void read_corner(ReadyMatrix *matrix, Text corner, const Reading *reading) {
    Text second = corner;
    const Text first = text_cut(&second, memchr(corner.bytes, '/', corner.size) ? '/' : '\\');
    text_take(&second, "\\");
    matrix->rows.kind = kind_of(reading, first);
    if (second.bytes)
        matrix->columns.kind = kind_of(reading, second);
}

static Text without_stars(Text name) {
    return name.size > 4 && text_starts_with(name, "**") &&
                   text_is(text_after(name, name.size - 2), "**")
               ? (Text){name.bytes + 2, name.size - 4}
               : name;
}

bool ready_matrix_is_total(Text name) {
    return text_among(name, "total totals all sum __all__");
}

/* Takes a word such as "Pred" off either end of a name, and says what it means. */
static KeyKind take_axis_word(Text *name, const Reading *reading) {
    size_t head = 0, tail = name->size;
    while (head < name->size && is_letter(name->bytes[head]))
        head++;
    while (tail && is_letter(name->bytes[tail - 1]))
        tail--;
    KeyKind kind = kind_of(reading, (Text){name->bytes, head});
    Text rest = text_after(*name, head);
    if (kind) {
        text_take(&rest, ":_.=");
    } else if (tail) {
        kind = kind_of(reading, text_after(*name, tail));
        rest = (Text){name->bytes, tail - (strchr("_.:", name->bytes[tail - 1]) != nullptr)};
    }
    rest = text_trim(rest);
    if (!kind || !rest.size)
        return KEY_OTHER;
    *name = rest;
    return kind;
}

/* The meaning of a word that all the names have, totals aside. */
static KeyKind axis_word(const MatrixAxis *axis, const Reading *reading) {
    KeyKind shared = KEY_OTHER;
    for (size_t i = 0; i < axis->names.count; i++) {
        Text name = axis->names.items[i];
        if (i && ready_matrix_is_total(name))
            continue;
        const KeyKind kind = take_axis_word(&name, reading);
        if (!kind || (i && kind != shared))
            return KEY_OTHER;
        shared = kind;
    }
    return shared;
}

static void take_axis_words(ReadyMatrix *matrix, const Reading *reading) {
    MatrixAxis *const axes[] = {&matrix->rows, &matrix->columns};
    const KeyKind kinds[] = {axis_word(axes[0], reading), axis_word(axes[1], reading)};
    for (size_t axis = 0; axis < 2 && kinds[0] != kinds[1]; axis++)
        for (size_t i = 0; kinds[axis] && i < axes[axis]->names.count; i++) {
            axes[axis]->kind = kinds[axis];
            take_axis_word(&axes[axis]->names.items[i], reading);
        }
}

/* Undoes what -F tsv and -F csv do to a label. */
static Text unescape(Text name, char separator, Arena *arena) {
    Text rest = name;
    size_t quotes = 0;
    while (text_take(&rest, "'"))
        quotes++;
    if (quotes && text_starts_with(rest, "(none)'") && name.size == strlen("(none)") + 2 * quotes)
        return (Text){name.bytes + 1, name.size - 2};
    rest = name;
    if (separator == ',' && text_take(&rest, "'") && text_take(&rest, "=+-@\t\r"))
        return text_after(name, 1);
    if (separator != '\t')
        return name;
    char *const bytes = arena_allocate(arena, name.size + 1, 1);
    size_t size = 0;
    for (size_t i = 0; i < name.size; i++) {
        const bool is_escape = name.bytes[i] == '\\' && i + 1 < name.size;
        const char byte = name.bytes[i += is_escape];
        bytes[size++] = (char)(!is_escape    ? byte
                               : byte == 't' ? '\t'
                               : byte == 'n' ? '\n'
                               : byte == 'r' ? '\r'
                                             : byte);
    }
    return (Text){bytes, size};
}

static bool is_row(const Grid *grid, size_t columns) {
    bool fits = grid->cells.count == columns + 1 && grid->cells.items[0].size;
    for (size_t i = 1; fits && i <= columns; i++)
        fits = !isnan(count_in(grid->cells.items[i], grid->separator));
    return fits;
}

/* Reads the header, which `grid` is at, and moves on to the first row. */
static bool read_header(ReadyMatrix *matrix, Grid *grid, const Reading *reading) {
    Texts *const names = &matrix->columns.names;
    for (size_t i = 0; i < grid->cells.count; i++)
        APPEND(*names) = without_stars(grid->cells.items[i]);
    if (names->count < 2 || !grid_next(grid))
        return false;
    const bool is_crosstab = grid->cells.count == 1 && !label_is_number(grid->cells.items[0]);
    if (is_crosstab) {
        matrix->rows.kind = kind_of(reading, grid->cells.items[0]);
        matrix->columns.kind = kind_of(reading, names->items[0]);
        if (!grid_next(grid))
            return false;
    }
    matrix->is_own = text_is(names->items[0], "true/pred");
    if (grid->cells.count == names->count + 1)
        return true;
    const Text corner = names->items[0];
    if (!is_crosstab)
        read_corner(matrix, corner, reading);
    memmove(names->items, names->items + 1, --names->count * sizeof *names->items);
    return !label_is_number(corner) && (names->count > 1 || matrix->is_own);
}

/* Whether the rows so far could be those of a matrix, and whether they prove one. Records have ids
 * such as 0, 1, 2 under names such as 0, 1, so a row of no column needs more evidence. */
static Verdict judge_names(const ReadyMatrix *matrix) {
    const MatrixAxis *const rows = &matrix->rows, *const columns = &matrix->columns;
    Dictionary names = {}, seen = {};
    Buffer scratch = {};
    const Folding folding = {};
    bool repeats = false, may_have_more = rows->kind || columns->kind;
    size_t shared = 0, extra = 0;
    for (size_t i = 0; i < columns->names.count; i++) {
        const Text name = columns->names.items[i];
        repeats |=
            !name.size || (dictionary_intern(&names, label_fold(name, folding, &scratch)) < i &&
                           !ready_matrix_is_total(name) && !text_is(name, "(none)"));
    }
    may_have_more |= !label_is_number(columns->names.items[0]);
    for (size_t i = 0; i < rows->names.count; i++) {
        const Text name = label_fold(rows->names.items[i], folding, &scratch);
        if (ready_matrix_is_total(name) && dictionary_find(&names, name) == NO_ID)
            continue;
        const size_t before = seen.texts.count;
        repeats |= dictionary_intern(&seen, name) < before;
        ++*(dictionary_find(&names, name) == NO_ID ? &extra : &shared);
    }
    dictionary_free(&names);
    dictionary_free(&seen);
    buffer_free(&scratch);
    if (matrix->is_own)
        return extra ? VERDICT_NO : VERDICT_YES;
    if (repeats || !shared || extra > (may_have_more ? columns->names.count : 0))
        return VERDICT_NO;
    return shared > 1 || (rows->kind && columns->kind) ? VERDICT_YES : VERDICT_WAIT;
}

/* Counts the lines below the matrix, the first of which `grid` is at. */
static void read_below(ReadyMatrix *matrix, Grid *grid, Text first_name) {
    do {
        bool is_counts = is_row(grid, matrix->columns.names.count) &&
                         text_equal(grid->cells.items[0], first_name);
        for (size_t i = 1; is_counts && i < grid->cells.count; i++)
            is_counts = !memchr(grid->cells.items[i].bytes, '.', grid->cells.items[i].size);
        matrix->is_repeated |= is_counts;
        matrix->other_lines++;
    } while (grid_next(grid));
}

static bool repeats_header(const ReadyMatrix *matrix, const Grid *grid) {
    const Texts *const names = &matrix->columns.names;
    bool repeats = grid->cells.count >= names->count;
    for (size_t i = 1; repeats && i <= names->count; i++)
        repeats = text_equal(without_stars(grid->cells.items[grid->cells.count - i]),
                             names->items[names->count - i]);
    return repeats;
}

static Verdict read_at(ReadyMatrix *matrix, Grid *grid, const Reading *reading) {
    bool has_line = true;
    const bool awaits_rows =
        !grid->is_all && !grid->rest.size && grid->cells.count > 2 && !grid->cells.items[0].size;
    if (!read_header(matrix, grid, reading))
        return awaits_rows ? VERDICT_WAIT : VERDICT_NO;
    const size_t width = matrix->columns.names.count;
    Texts *const names = &matrix->rows.names;
    for (; has_line && is_row(grid, width) && !(names->count && grid->after_blank);
         has_line = grid_next(grid)) {
        if (names->count > 2 * width)
            return VERDICT_NO;
        APPEND(*names) = without_stars(grid->cells.items[0]);
        APPEND(matrix->row_lines) = grid->line - 1;
        for (size_t i = 1; i <= width; i++) {
            APPEND(matrix->cells) = count_in(grid->cells.items[i], grid->separator);
            matrix->has_percentages |= text_end(grid->cells.items[i])[-1] == '%';
        }
    }
    if (!names->count ||
        (has_line && !grid->after_blank && grid->cells.count > 1 && !repeats_header(matrix, grid)))
        return VERDICT_NO;
    if (has_line)
        read_below(matrix, grid, names->items[0]);
    take_axis_words(matrix, reading);
    for (size_t i = 0; matrix->is_own && i < width + names->count; i++) {
        Text *const name = i < width ? &matrix->columns.names.items[i] : &names->items[i - width];
        *name = unescape(*name, grid->separator, &matrix->arena);
    }
    const Verdict verdict = judge_names(matrix);
    if (grid->is_all || has_line)
        return verdict == VERDICT_YES ? VERDICT_YES : VERDICT_NO;
    return verdict == VERDICT_YES && names->count < OPENING_LINES ? VERDICT_WAIT : verdict;
}

static bool ends_with_colon(const Grid *grid) {
    const Text last = grid->cells.items[grid->cells.count - 1];
    return last.size && text_end(last)[-1] == ':';
}

/* This only saves time. A space as the separator stands for any blank. */
static bool may_have_columns(const Grid *grid) {
    const int byte = grid->separator == GAPS ? ' ' : grid->separator;
    return grid->separator == ' ' ||
           (grid->rest.size && memchr(grid->rest.bytes, byte, grid->rest.size));
}

/* A title is one cell, or is set apart by a colon or a blank line; else it could be a record. */
static Verdict read_with(ReadyMatrix *matrix, Grid titles, const Reading *reading) {
    Verdict verdict = VERDICT_NO;
    if (!may_have_columns(&titles))
        return verdict;
    Arena arena = {};
    titles.arena = &arena;
    KeyKind above = KEY_OTHER, rows = KEY_OTHER;
    bool under_cells = false;
    for (size_t count = 0; count < MOST_TITLES && verdict == VERDICT_NO; count++) {
        Grid grid = {titles.rest, titles.separator, titles.is_all, &matrix->arena, titles.line};
        if (!grid_next(&titles) || (under_cells && !titles.after_blank))
            break;
        ready_matrix_free(matrix);
        *matrix = (ReadyMatrix){.columns.kind = above, .other_lines = count - (above != KEY_OTHER)};
        const Text before = grid.rest;
        grid_next(&grid);
        verdict = read_at(matrix, &grid, reading);
        if (!matrix->rows.kind && !matrix->columns.kind)
            matrix->rows.kind = rows;
        grid_free(&grid);
        const KeyKind said =
            matrix_title_rows((Text){before.bytes, before.size - titles.rest.size}, reading);
        rows = said ? said : rows;
        above =
            !said && titles.cells.count == 1 ? kind_of(reading, titles.cells.items[0]) : KEY_OTHER;
        under_cells = !said && titles.cells.count > 1 &&
                      !(titles.separator == ' ' && ends_with_colon(&titles));
    }
    grid_free(&titles);
    arena_free(&arena);
    return verdict;
}

Verdict ready_matrix_read_named(ReadyMatrix *matrix, Text text, bool is_all,
                                const Reading *reading) {
    const char guesses[] = {'\t', ',', ';', '|', GAPS, ' '};
    Verdict verdict = VERDICT_NO;
    for (size_t i = 0; i < (reading->separator ? 1 : sizeof guesses) && verdict == VERDICT_NO; i++)
        verdict = read_with(
            matrix,
            (Grid){text, (char)(reading->separator ? reading->separator : guesses[i]), is_all},
            reading);
    return verdict;
}

static bool read_bare_row(ReadyMatrix *matrix, Text row, uint64_t *line) {
    while (row.size) {
        *line += row.bytes[0] == '\n';
        if (text_take(&row, " \t\r\n,;|[()"))
            continue;
        Text word = {row.bytes, 1};
        while (word.size < row.size && !strchr(" \t\r\n,;|[()", row.bytes[word.size]))
            word.size++;
        row = text_after(row, word.size);
        if (text_among(word, "array tensor") || text_starts_with(word, "dtype="))
            continue;
        if (isnan(APPEND(matrix->cells) = count_in(word, ' ')))
            return false;
        matrix->has_percentages |= text_end(word)[-1] == '%';
    }
    return true;
}

bool ready_matrix_read_bare(ReadyMatrix *matrix, Text text) {
    ready_matrix_free(matrix);
    const char row_end = text.size && memchr(text.bytes, ']', text.size) ? ']' : '\n';
    uint64_t line = 0;
    size_t width = 0;
    while (text.size) {
        const size_t before = matrix->cells.count;
        if (!read_bare_row(matrix, text_cut(&text, row_end), &line))
            return false;
        if (matrix->cells.count > before) {
            width = before ? width : matrix->cells.count;
            if (matrix->cells.count - before != width)
                return false;
            const Text name = arena_printf(&matrix->arena, "%zu", matrix->row_lines.count);
            APPEND(matrix->rows.names) = name;
            APPEND(matrix->columns.names) = name;
            APPEND(matrix->row_lines) = line;
        }
        line += row_end == '\n';
    }
    return width && matrix->row_lines.count == width;
}

void ready_matrix_free(ReadyMatrix *matrix) {
    release(matrix->rows.names.items);
    release(matrix->columns.names.items);
    release(matrix->cells.items);
    release(matrix->row_lines.items);
    arena_free(&matrix->arena);
    *matrix = (ReadyMatrix){};
}
