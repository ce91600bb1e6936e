#include "format/format.h"

#include "format/writers.h"

const Format FORMATS[] = {
    {"text", "txt", FOR_READER, .shows_quotes = true, .write = write_text},
    {"tsv", "tsv", FOR_SPREADSHEET, .write = write_tsv},
    {"csv", "csv", FOR_SPREADSHEET, .write = write_csv},
    {"json", "json", FOR_PROGRAM, .shows_quotes = true, .write = write_json},
    {"markdown", "md markdown", FOR_READER, .shows_quotes = true, .write = write_markdown},
    {"html", "html htm", FOR_PAGE, .shows_quotes = true, .write = write_html},
    {"svg", "svg", FOR_FIGURE, .write = write_svg},
    {"prometheus", "prom", FOR_MONITOR, .write = write_prometheus},
    {"counts", "counts", FOR_MERGING, .write = nullptr},
};

const size_t FORMAT_COUNT = COUNT_OF(FORMATS);

const Format *format_named(const char *name) {
    const Format *format = FORMATS;
    while (strcmp(format->name, name) != 0)
        format++;
    return format;
}

const Format *format_of_file(Text path) {
    const char *const dot = path.size ? strrchr(path.bytes, '.') : nullptr;
    for (const Format *format = FORMATS; dot && format < FORMATS + FORMAT_COUNT; format++)
        for (Text rest = text_of(format->extensions); rest.bytes;)
            if (text_equal_ignoring_case(text_cut(&rest, ' '), text_of(dot + 1)))
                return format;
    return FORMATS;
}
