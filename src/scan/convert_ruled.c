/* Ruled tables become CSV, a line at a time. One is known by its header: a line with bars, right
 * above a rule of as many cells. */
#include "base/message.h"
#include "scan/convert.h"
#include "scan/ruled.h"

#include <inttypes.h>

enum { MOST_TITLES = 16 };

typedef struct {
    uint64_t header_line;
    bool is_boxed;    /* its lines have outer bars */
    bool is_markdown; /* so a bar in a cell is escaped */
    uint64_t prose_lines;
    bool has_ended; /* at a blank line, a fence or a footer, until another line has bars */
} RuledTable;

bool ruled_is_rule(Text line) {
    size_t strokes = 0, joints = 0;
    for (const char *at = line.bytes; at < text_end(line); at++) {
        if (*at == '-' || *at == '=')
            strokes++;
        else if (*at == '+' || *at == '|')
            joints++;
        else if (*at != ':' && !is_blank(*at))
            return false;
    }
    return joints && strokes >= 2;
}

bool ruled_is_fence(Text line) {
    return text_starts_with(text_trim(line), "```") || text_starts_with(text_trim(line), "~~~");
}

Text ruled_inside(Text line) {
    const Text trimmed = text_trim(line);
    return trimmed.size > 1 && trimmed.bytes[0] == '|' && text_end(trimmed)[-1] == '|'
               ? (Text){trimmed.bytes + 1, trimmed.size - 2}
               : line;
}

Text ruled_cut(Text *rest) {
    Text cell = text_cut(rest, '|');
    while (rest->bytes && cell.size && text_end(cell)[-1] == '\\')
        cell = text_between(cell.bytes, text_end(text_cut(rest, '|')));
    return text_trim(cell);
}

static bool has_bar(Text line) {
    return line.size && memchr(line.bytes, '|', line.size);
}

/* Without outer bars, "-|-" and "--|--" may be records. */
static bool is_long_rule(Text line) {
    return ruled_is_rule(line) && text_trim(line).size > strlen("--|--");
}

static Verdict recognise(Conversion *conversion, Text opening, bool is_all) {
    if (conversion->reading.lacks_header ||
        (conversion->reading.separator && conversion->reading.separator != '|'))
        return VERDICT_NO;
    Text header = {};
    for (uint64_t row = 0; row < MOST_TITLES && opening.size; row++) {
        const Text line = text_cut(&opening, '\n');
        if (!opening.bytes && !is_all)
            break;
        if (!header.bytes) {
            header = has_bar(line) && !ruled_is_rule(line) ? line : header;
            continue;
        }
        const bool is_boxed = ruled_inside(header).size < header.size;
        if (!(is_boxed ? ruled_is_rule(line) : is_long_rule(line)))
            return VERDICT_NO;
        RuledTable *const table = arena_allocate(&conversion->arena, 1, sizeof *table);
        *table =
            (RuledTable){conversion->line + row - 1, is_boxed, !memchr(line.bytes, '+', line.size)};
        conversion->state = table;
        conversion->reading.separator = ',';
        conversion->reading.has_header = true;
        return VERDICT_YES;
    }
    return !is_all && ruled_inside(header).size < header.size ? VERDICT_WAIT : VERDICT_NO;
}

/* Markdown's `code` and **bold**. */
static Text without_marks(Text cell) {
    const size_t size = text_starts_with(cell, "**") ? 2 : text_starts_with(cell, "`");
    return size && cell.size > 2 * size && memcmp(cell.bytes, text_end(cell) - size, size) == 0
               ? (Text){cell.bytes + size, cell.size - 2 * size}
               : cell;
}

static void add_cell(Buffer *out, Text cell, bool is_markdown) {
    cell = is_markdown ? without_marks(cell) : cell;
    const bool is_quoted = memchr(cell.bytes, ',', cell.size) || memchr(cell.bytes, '"', cell.size);
    buffer_repeat(out, '"', is_quoted);
    for (size_t i = 0; i < cell.size; i++) {
        i += is_markdown && text_starts_with(text_after(cell, i), "\\|");
        buffer_repeat(out, cell.bytes[i], cell.bytes[i] == '"' ? 2 : 1);
    }
    buffer_repeat(out, '"', is_quoted);
}

/* Whether add_cell would change no cell of this text. */
static bool has_no_marks(Text text) {
    for (const char *mark = ",\"\\*`"; *mark; mark++)
        if (memchr(text.bytes, *mark, text.size))
            return false;
    return true;
}

static void add_plain_cells(Buffer *out, Text cells) {
    char *const room = buffer_room(out, cells.size + 8), *to = room;
    for (const char *at = cells.bytes, *const end = text_end(cells);; at++) {
        while (at < end && is_blank(*at))
            at++;
        const char *const start = at;
        for (uint64_t bars = 0; !bars && at < end;) {
            memcpy(to + (at - start), at, 8);
            bars = bytes_equal(load_word(at), '|');
            at += bars ? trailing_zeros(bars) / 8 : 8;
        }
        const char *last = at = MIN(at, end);
        while (last > start && is_blank(last[-1]))
            last--;
        to += last - start;
        if (at == end)
            break;
        *to++ = ',';
    }
    out->size += (size_t)(to - room);
}

bool ruled_is_footer(Text line) {
    text_take(&line, "(");
    return text_take_digits(&line).size && text_starts_with(line, " row");
}

static void convert_line(Conversion *conversion, RuledTable *table, Text line, bool is_plain) {
    const Text trimmed = text_trim(line);
    if (ruled_is_rule(line) &&
        (conversion->line <= table->header_line + 1 ||
         (table->is_boxed ? trimmed.bytes[0] == '+' || text_starts_with(trimmed, "|--") ||
                                text_starts_with(trimmed, "|:")
                          : is_long_rule(line))))
        return;
    if (!has_bar(line)) {
        if (text_starts_with(trimmed, "only showing top ")) {
            message_note("line %" PRIu64 ": the table is cut short, so only the rows shown are "
                         "counted; write them all with df.write.csv",
                         conversion->line);
            table->has_ended = true;
            return;
        }
        if (!trimmed.size || ruled_is_fence(line) || ruled_is_footer(trimmed)) {
            table->has_ended = true;
            return;
        }
        if (table->has_ended || conversion->line < table->header_line) {
            table->prose_lines++;
            return;
        }
    }
    table->has_ended = false;
    Text rest = table->is_boxed ? ruled_inside(line) : line;
    if (is_plain)
        add_plain_cells(conversion->out, rest);
    while (!is_plain && rest.bytes) {
        add_cell(conversion->out, ruled_cut(&rest), table->is_markdown);
        buffer_repeat(conversion->out, ',', rest.bytes != nullptr);
    }
    conversion_end_line(conversion, conversion->line);
}

static size_t convert(Conversion *conversion, Text text, bool is_last) {
    RuledTable *const table = conversion->state;
    const bool has_plain_cells = text.size && has_no_marks(text);
    size_t used = 0;
    for (Text rest = text; rest.size; conversion->line++) {
        const Text line = text_cut(&rest, '\n');
        if (!rest.bytes && !is_last)
            break;
        convert_line(conversion, table, line, has_plain_cells);
        used = text.size - rest.size;
    }
    if (is_last && table->prose_lines)
        message_note("skipped %" PRIu64 " line%s around the table", table->prose_lines,
                     table->prose_lines == 1 ? "" : "s");
    return used;
}

const Converter RULED_CONVERTER = {"table", recognise, convert, nullptr};
