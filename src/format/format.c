#include "format/format.h"

#include "format/writers.h"

const Format FORMATS[] = {
    {"text", FOR_READER, .shows_quotes = true, .write = write_text},
    {"tsv", FOR_SPREADSHEET, .write = write_tsv},
    {"csv", FOR_SPREADSHEET, .write = write_csv},
    {"json", FOR_PROGRAM, .shows_quotes = true, .write = write_json},
    {"markdown", FOR_READER, .shows_quotes = true, .write = write_markdown},
    {"html", FOR_PAGE, .shows_quotes = true, .write = write_html},
    {"svg", FOR_FIGURE, .write = write_svg},
    {"prometheus", FOR_MONITOR, .write = write_prometheus},
    {"counts", FOR_MERGING, .write = NULL},
};

const size_t FORMAT_COUNT = COUNT_OF(FORMATS);

const Format *format_named(const char *name) {
    const Format *format = FORMATS;
    while (strcmp(format->name, name) != 0)
        format++;
    return format;
}
