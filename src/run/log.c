#include "run/log.h"

#include "base/message.h"
#include "run/file.h"
#include "run/fingerprint.h"
#include "run/log_names.h"
#include "run/truth.h"

enum { LONG_QUOTE = 4 << 10 };

/* The directory may be reached by many names, or not be there yet. The file itself may be a link
 * that is moved at each rotation. */
static void add_absolute_path(Buffer *out, const char *path) {
    const size_t size = file_directory_size(path);
    Buffer directory = {};
    char *const real = realpath(file_directory(&directory, path), nullptr);
    buffer_printf(out, "%s%s%s", real ? real : "", real ? "/" : "", real ? path + size : path);
    free(real);
    buffer_free(&directory);
}

static void check_apart(const char *path, const char *other) {
    Buffer a = {}, b = {};
    add_absolute_path(&a, path);
    add_absolute_path(&b, other);
    struct stat x, y;
    if (text_equal(buffer_text(&a), buffer_text(&b)) ||
        (!stat(path, &x) && !stat(other, &y) && same_file(&x, &y)))
        message_fatal("--follow: %s and %s are the same file", path, other);
    const size_t size = file_directory_size(buffer_string(&a));
    if (size == file_directory_size(buffer_string(&b)) && !memcmp(a.bytes, b.bytes, size) &&
        name_kinship(text_of(a.bytes + size), text_of(b.bytes + size)) >= KIN_SIMILAR)
        message_fatal("--follow: %s is where rotation would put %s, so it cannot be named too; "
                      "count old files beforehand, with --state and without --follow",
                      path, other);
    buffer_free(&a);
    buffer_free(&b);
}

void logs_check_paths(const Texts *paths, const Config *config) {
    const Text written[] = {config->output_file, config->state_file};
    for (size_t i = 0; i < paths->count; i++) {
        const char *const path = paths->items[i].bytes;
        struct stat status;
        if (file_is_standard(paths->items[i]) || (!stat(path, &status) && !S_ISREG(status.st_mode)))
            message_fatal("--follow takes regular files by name, not %s; a pipe is read as it "
                          "comes without it",
                          file_name(path));
        for (size_t j = 0; j < paths->count; j++)
            if (j != i)
                check_apart(path, paths->items[j].bytes);
        for (size_t j = 0; j < COUNT_OF(written); j++)
            if (written[j].size)
                check_apart(written[j].bytes, path);
    }
}

static bool is_among(size_t number, const size_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i] == number)
            return true;
    return false;
}

static size_t bookmark_named(const Bookmarks *bookmarks, const char *path) {
    Buffer name = {};
    add_absolute_path(&name, path);
    size_t number = bookmarks->count;
    while (number-- && !text_equal(buffer_text(&bookmarks->items[number].path), buffer_text(&name)))
        continue;
    buffer_free(&name);
    return number;
}

/* A log keeps its bookmark under another name, as when its directory has been moved. */
void logs_find_bookmarks(const Texts *paths, Bookmarks *bookmarks, size_t *numbers) {
    for (size_t i = 0; i < paths->count; i++)
        numbers[i] = bookmark_named(bookmarks, paths->items[i].bytes);
    for (size_t i = 0; i < paths->count; i++) {
        const char *const path = paths->items[i].bytes;
        for (size_t j = 0; numbers[i] == SIZE_MAX && j < bookmarks->count; j++)
            if (!is_among(j, numbers, paths->count) && bookmark_fits(&bookmarks->items[j], path))
                numbers[i] = j;
        if (numbers[i] == SIZE_MAX) {
            numbers[i] = bookmarks->count;
            APPEND(*bookmarks) = (Bookmark){};
        }
        bookmarks->items[numbers[i]].path.size = 0;
        add_absolute_path(&bookmarks->items[numbers[i]].path, path);
    }
}

/* Lines from the middle of a log must not be taken for a header, or split in another way, and
 * need not have the keys that were chosen. */
static SchemaOptions options_as_before(SchemaOptions options, const Bookmark *bookmark) {
    const Text heading = buffer_text(&bookmark->heading);
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        if (!options.fields[role].size)
            options.fields[role] = buffer_text(&bookmark->keys[role]);
    if (!bookmark->is_settled || !bookmark->is_table)
        return options;
    if (!options.separator)
        options.separator = bookmark->separator;
    if (!heading.size)
        options.header = HEADER_ABSENT;
    else if (!memchr(heading.bytes, '\n', heading.size - 1))
        options.header = HEADER_PRESENT;
    return options;
}

static void open_input(Log *log) {
    Input *const input = &log->input;
    const Bookmark *const bookmark = log->tail.bookmark;
    input_open(input, log->config, log->tail.path, -1, options_as_before(log->options, bookmark));
    input->reader.lines_to_drop = 0; /* the tail skips them, in each file */
    tail_feed(&log->tail, &input->reader);
    if (bookmark->is_settled) {
        Buffer lines = {};
        tail_recall(&log->tail, &lines);
        reader_recall(&input->reader, buffer_text(&lines));
        input->recalled = lines.size;
        buffer_free(&lines);
    }
    log->is_begun = log->is_idle = false;
    log->schema = nullptr;
}

void log_open(Log *log, const Config *config, const char *path, Bookmark *bookmark, Part part) {
    *log = (Log){config, truth_options(config, part)};
    tail_open(&log->tail, path, bookmark, config->skipped_lines);
    open_input(log);
}

void log_note_open_quote(const Log *log) {
    const BlockReader *const reader = &log->input.reader;
    if (log->schema && log->is_idle && !reader->keeps_paragraphs)
        message_while(reader->pending.size > LONG_QUOTE, STANDING_ERROR,
                      "%s: a quote is still open, and the lines after it wait for its end",
                      log->input.name);
}

void log_note_unfinished(const Log *log) {
    if (tail_ends_within_line(&log->tail) ||
        log->input.reader.pending.size > input_recalled_left(&log->input))
        message_note("%s: its last lines are not counted, since they wait for more to follow",
                     log->input.name);
}

void log_close(Log *log) {
    input_close(&log->input);
    tail_close(&log->tail);
    schema_free(log->schema);
}

void log_reopen(Log *log, bool is_new) {
    Bookmark *const bookmark = log->tail.bookmark;
    const size_t number = log->input.number;
    assert(!log->input.reader.pending.size);
    if (is_new) {
        bookmark->is_settled = false;
        bookmark->heading.size = 0;
    }
    tail_release(&log->tail);
    input_close(&log->input);
    schema_free(log->schema);
    open_input(log);
    log->input.number = number;
}

void log_adopt_schema(Log *log) {
    const Schema *const schema = log->schema = log->input.schema;
    Bookmark *const bookmark = log->tail.bookmark;
    if (log->input.reader.conversion.converter && log->config->state_file.size)
        message_fatal("%s: --follow with --state needs one record to a line, such as CSV or JSON "
                      "Lines, so that it can go on from the middle",
                      log->input.name);
    if (schema_numbers_records(schema))
        message_fatal("@line cannot be used with --follow, since a log has no first line; use "
                      "--window or a time");
    if (bookmark->is_settled || log->input.reader.conversion.converter)
        return;
    const Dialect dialect = schema->layout.dialect;
    bookmark->is_settled = true;
    bookmark->is_table = !schema->layout.syntax->has_keys;
    bookmark->separator =
        bookmark->is_table && dialect.splitting != SPLIT_LINES ? dialect.separator : '\0';
    for (Role role = ROLE_TRUTH; !bookmark->is_table && !schema->classes.count && role <= ROLE_PRED;
         role++)
        if (schema_field(schema, role)->used && !log->options.fields[role].size)
            buffer_add(&bookmark->keys[role], schema_field(schema, role)->name);
    if (!schema_has_header(schema))
        return;
    const SampleLine *const header = &schema->sample.lines[schema->header.line];
    const SampleLine *const first =
        schema->first_row > schema->header.line ? schema->sample.lines : header;
    buffer_add(&bookmark->heading, text_between(first->raw.bytes, text_end(header->raw) + 1));
}

bool log_mark(Log *log) {
    const BlockReader *const reader = &log->input.reader;
    return !reader->lines_to_drop &&
           tail_mark(&log->tail, reader->pending.size - input_recalled_left(&log->input));
}
