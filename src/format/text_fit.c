#include "format/text_fit.h"

#include "format/text_grid.h"
#include "format/value.h"
#include "format/writers.h"

/* How much of a table is shown. */
typedef struct {
    const Table *whole;
    bool is_shown;
    size_t rows; /* of its body */
} Crop;

typedef struct {
    const Document *whole;
    Style style;
    Crop *crops;
    size_t count, findings;
    Buffer text; /* of the last trial */
} Fit;

static void fill_cropped(const Table *table, size_t row, Value *values) {
    const Crop *const crop = table->source;
    const Table *const whole = crop->whole;
    Value *const all = allocate(whole->columns, sizeof *all);
    whole->fill(whole, row < crop->rows ? row : body_rows(whole) + row - crop->rows, all);
    memcpy(values, all, table->columns * sizeof *values);
    release(all);
}

/* A matrix with rows missing would mislead, and a picture has none to spare. */
static bool is_divisible(const Table *table) {
    return table->shape == SHAPE_ROWS && table->columns && !has_plot(table);
}

/* A table that loses rows keeps its first footer, and any loses the columns that are too wide. */
static Table cropped(const Crop *crop, const Style *style, Arena *arena) {
    Table table = *crop->whole;
    if (has_plot(&table) && style->is_dense) { /* the picture stands for the rows */
        table.columns = table.rows = table.footer_rows = 0;
        table.postscript = (Text){};
    }
    if (!is_divisible(&table))
        return table;
    const size_t body = body_rows(&table);
    table.fill = fill_cropped;
    table.source = crop;
    if (crop->rows < body) {
        table.footer_rows = MIN(table.footer_rows, 1);
        table.rows = crop->rows + table.footer_rows;
        if (table.listing.size)
            table.caption = arena_printf(arena, "%zu of %zu %s", crop->rows, table.listed_among,
                                         table.listing.bytes);
        else
            table.caption = arena_printf(arena, "%.*s%s%zu of %zu rows", (int)table.caption.size,
                                         table.caption.size ? table.caption.bytes : "",
                                         table.caption.size ? "; " : "", crop->rows, body);
    }
    Quotes *const quotes = arena_allocate(arena, table.rows, sizeof *quotes);
    for (size_t row = 0; row < crop->rows; row++)
        quotes[row] = quotes_of(crop->whole, row);
    table.quotes = quotes;
    while (table.columns > table.key_columns + 1 && !text_grid_fits(&table, style))
        table.columns--;
    return table;
}

static void add_omissions(Fit *fit) {
    const char *last = nullptr;
    for (const Crop *crop = fit->crops; crop < fit->crops + fit->count; crop++)
        if (!crop->is_shown && (!last || strcmp(last, crop->whole->name) != 0)) {
            buffer_printf(&fit->text, "%s%s", last ? ", " : "(no room for ", crop->whole->name);
            last = crop->whole->name;
        }
    if (last)
        buffer_add_string(&fit->text, "; -p chooses the views)\n");
}

/* Writes what is chosen so far, and returns whether it fits. */
static bool try_out(Fit *fit) {
    Document document = *fit->whole;
    Arena arena = {};
    Table *const tables = arena_allocate(&arena, fit->count, sizeof *tables);
    Section section = document.sections[0];
    section.tables = tables;
    section.table_count = 0;
    for (const Crop *crop = fit->crops; crop < fit->crops + fit->count; crop++)
        if (crop->is_shown)
            tables[section.table_count++] = cropped(crop, &fit->style, &arena);
    document.sections = &section;
    document.finding_count = fit->findings;
    fit->text.size = 0;
    write_text(&fit->text, &document, &fit->style);
    add_omissions(fit);
    arena_free(&arena);
    return text_count_lines(buffer_text(&fit->text)) <= fit->style.height;
}

static bool try_all(Fit *fit) {
    for (Crop *crop = fit->crops; crop < fit->crops + fit->count; crop++) {
        crop->is_shown = true;
        crop->rows = body_rows(crop->whole);
        if (is_divisible(crop->whole) && crop->rows > fit->style.height)
            return false;
    }
    fit->findings = fit->whole->finding_count;
    return try_out(fit);
}

static void admit(Fit *fit, Crop *crop, bool is_first) {
    const size_t body = body_rows(crop->whole);
    crop->is_shown = true;
    crop->rows = MIN(body, FEW_ROWS);
    bool fits = try_out(fit);
    while (!fits && crop->rows > 1 && is_divisible(crop->whole) &&
           (is_first || crop->whole->quotes)) {
        crop->rows--;
        fits = try_out(fit);
    }
    crop->is_shown = fits || is_first;
}

static bool grow(Fit *fit, Crop *crop) {
    const size_t rows = crop->rows, body = body_rows(crop->whole);
    if (!crop->is_shown || !is_divisible(crop->whole) || rows == body)
        return false;
    crop->rows = rows + 1;
    if (try_out(fit))
        return true;
    crop->rows = rows;
    return false;
}

static void share_out(Fit *fit) {
    Crop *const crops = fit->crops;
    for (size_t i = 0; i < fit->count; i++)
        crops[i].is_shown = false;
    fit->findings = 0;
    bool is_first = true;
    for (TableRank rank = RANK_ASKED; rank < RANK_COUNT; rank++)
        for (size_t i = 0; i < fit->count; i++)
            if (crops[i].whole->rank == rank) {
                admit(fit, &crops[i], is_first);
                is_first = false;
            }
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < fit->count; i++)
            grew |= grow(fit, &crops[i]);
    }
    for (fit->findings = fit->whole->finding_count; !try_out(fit) && fit->findings;)
        fit->findings--;
}

void text_fit(Buffer *out, const Document *document, const Style *style) {
    Fit fit = {document, *style};
    fit.style.cuts_title = true;
    if (document->section_count != 1) {
        fit.style.is_dense = true;
        write_text(out, document, &fit.style);
        return;
    }
    fit.count = document->sections[0].table_count;
    fit.crops = allocate(fit.count, sizeof *fit.crops);
    for (size_t i = 0; i < fit.count; i++)
        fit.crops[i].whole = &document->sections[0].tables[i];
    if (!try_all(&fit)) {
        fit.style.is_dense = true;
        share_out(&fit);
    }
    buffer_add(out, buffer_text(&fit.text));
    buffer_free(&fit.text);
    release(fit.crops);
}
