#include "scan/grid.h"

#include "scan/ruled.h"

static void split_gaps(Text line, Texts *cells) {
    while ((line = text_trim(line)).size) {
        size_t size = 0;
        while (size < line.size && !text_starts_with(text_after(line, size), "  "))
            size++;
        APPEND(*cells) = (Text){line.bytes, size};
        line = text_after(line, size);
    }
}

static void split_delimited(Grid *grid, Text line) {
    Buffer scratch = {};
    const Text text = {line.bytes,
                       (size_t)(text_end(grid->rest.bytes ? grid->rest : line) - line.bytes)};
    Buffer ended = {};
    Text record = text;
    if (!grid->rest.bytes) { /* the last line lacks its newline */
        buffer_add(&ended, line);
        buffer_add_byte(&ended, '\n');
        record = arena_copy(grid->arena, buffer_text(&ended));
    }
    const size_t size = split_record(dialect_of(grid->separator), record, true, &grid->cuts);
    for (size_t i = 0; size && i + 1 < grid->cuts.count; i++) {
        const Text cell = field_text(cut_field(record.bytes, &grid->cuts, i), &scratch);
        APPEND(grid->cells) = scratch.bytes ? arena_copy(grid->arena, cell) : cell;
    }
    while (grid->rest.size && grid->rest.bytes < text.bytes + size) {
        text_cut(&grid->rest, '\n');
        grid->line++;
    }
    buffer_free(&ended);
    buffer_free(&scratch);
}

bool grid_next(Grid *grid) {
    grid->after_blank = false;
    grid->cells.count = 0;
    while (grid->rest.size) {
        const Text line = text_cut(&grid->rest, '\n');
        if (!grid->rest.bytes && !grid->is_all)
            return false;
        grid->line++;
        const bool is_blank_line = !text_trim(line).size || ruled_is_fence(line);
        grid->after_blank |= is_blank_line;
        if (is_blank_line || ruled_is_rule(line))
            continue;
        if (grid->separator == GAPS)
            split_gaps(line, &grid->cells);
        else if (grid->separator != '|')
            split_delimited(grid, line);
        for (Text rest = ruled_inside(line); grid->separator == '|' && rest.bytes;)
            APPEND(grid->cells) = ruled_cut(&rest);
        return grid->cells.count;
    }
    return false;
}

void grid_free(Grid *grid) {
    release(grid->cells.items);
    release(grid->cuts.items);
}
