/* The svg format: one figure, with a panel for each picture of each group. */
#include "format/figure.h"
#include "format/parts.h"
#include "format/writers.h"

#include <math.h>

enum { LONGEST_HEADING = 100 };

typedef LIST(Figure) Panels;

/* Moves `part` into `whole`, which grows to hold it. */
static void place(Figure *whole, Figure *part, Position at) {
    figure_start_group(&whole->elements, at);
    buffer_add(&whole->elements, buffer_text(&part->elements));
    figure_end_group(&whole->elements);
    buffer_free(&part->elements);
    whole->size.width = MAX(whole->size.width, at.x + part->size.width);
    whole->size.height = MAX(whole->size.height, at.y + part->size.height);
}

static Figure under_heading(Figure figure, Text heading, bool bold) {
    if (!heading.size)
        return figure;
    Figure whole = {.size.width = figure_text_length(heading, LONGEST_HEADING) + 2 * FIGURE_MARGIN,
                    .is_wide = figure.is_wide};
    figure_text(&whole.elements, (Position){FIGURE_MARGIN, LINE_HEIGHT + HALF_LETTER}, heading,
                (TextStyle){.max_width = LONGEST_HEADING, .bold = bold});
    place(&whole, &figure, (Position){0, LINE_HEIGHT + HALF_LETTER});
    return whole;
}

static void add_panels(Panels *panels, const Document *document, const Section *section,
                       const Style *style) {
    Buffer heading = {};
    if (section->is_group)
        parts_add_heading(&heading, document, section);
    for (size_t i = 0; i < section->table_count; i++) {
        const Table *const table = &section->tables[i];
        if (!figure_exists(table))
            continue;
        const Figure panel =
            under_heading(figure_of(table, style), style->bare ? (Text){} : table->caption, false);
        APPEND(*panels) = under_heading(panel, buffer_text(&heading), true);
    }
    buffer_free(&heading);
}

/* Several pictures of each group make a row for each. Otherwise the grid is about square. */
static size_t panels_per_row(size_t panels, size_t sections) {
    if (sections > 1 && panels > sections)
        return panels / sections;
    return panels <= 3 ? panels : (size_t)ceil(sqrt((double)panels));
}

static Figure arrange(const Panels *panels, size_t sections) {
    Figure whole = {.size = {FIGURE_MARGIN, FIGURE_MARGIN}};
    int pitch = 0;
    size_t narrow = 0;
    for (size_t i = 0; i < panels->count; i++)
        if (!panels->items[i].is_wide) {
            pitch = MAX(pitch, panels->items[i].size.width);
            narrow++;
        }
    Position at = {};
    for (size_t i = 0, room = 0; i < panels->count; i++) {
        Figure *const panel = &panels->items[i];
        if (room && !panel->is_wide) {
            at.x += pitch;
        } else {
            at = (Position){0, i ? whole.size.height : 0};
            room = panel->is_wide ? 1 : panels_per_row(narrow, sections);
        }
        place(&whole, panel, at);
        room--;
    }
    return whole;
}

void write_svg(Buffer *out, const Document *document, const Style *style) {
    Panels panels = {};
    for (size_t i = 0; i < document->section_count; i++)
        add_panels(&panels, document, &document->sections[i], style);
    Figure figure = arrange(&panels, document->section_count);
    if (!panels.count)
        figure = under_heading(figure, text_of("no records to draw"), false);
    release(panels.items);

    Buffer title = {};
    parts_add_title(&title, document, style);
    if (document->partial && !document->title.size)
        buffer_printf(&title, "%spartial", title.size ? "; " : "");
    figure = under_heading(figure, buffer_text(&title), false);
    buffer_free(&title);
    figure_finish(out, &figure, " xmlns=\"http://www.w3.org/2000/svg\"",
                  text_of("classifier evaluation"));
}
