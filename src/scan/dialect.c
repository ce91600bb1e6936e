#include "scan/dialect.h"

Dialect dialect_of(char separator) {
    const Splitting splitting = separator == ' '    ? SPLIT_BLANKS
                                : separator == '\t' ? SPLIT_TABS
                                                    : SPLIT_CSV;
    return (Dialect){splitting, separator};
}

static bool separates(Dialect dialect, char byte) {
    return dialect.splitting == SPLIT_BLANKS ? is_blank(byte) : byte == dialect.separator;
}

static const char *find(const char *at, const char *end, char byte) {
    return memchr(at, byte, (size_t)(end - at));
}

/* Judges the quote before `after` as the closing one, and returns as skip_quoted does. */
static const char *close_field(Dialect dialect, const char *open, const char *after,
                               const char *end) {
    const char *next = after;
    while (next < end && is_blank(*next) && !separates(dialect, *next))
        next++;
    if (next == end)
        return nullptr;
    return *next == '\n' || separates(dialect, *next) ? after : open;
}

/* RFC 4180's way, where a quote within the field is doubled. */
static const char *skip_doubled(Dialect dialect, const char *open, const char *end, bool final) {
    const char *after = open;
    do {
        const char *const quote = find(after + 1, end, '"');
        if (dialect.splitting != SPLIT_CSV && find(after + 1, quote ? quote : end, '\n'))
            return open;
        if (!quote)
            return final ? open : nullptr;
        after = quote + 1;
    } while (after < end && *after == '"');
    return close_field(dialect, open, after, end);
}

/* Spark's and R's way, where it follows a backslash. */
static const char *skip_escaped(Dialect dialect, const char *open, const char *end, bool one_line,
                                bool final) {
    for (const char *at = open + 1; at < end; at++) {
        if (*at == '"')
            return close_field(dialect, open, at + 1, end);
        if (*at == '\n' && one_line)
            return open;
        at += *at == '\\' && at + 1 < end && at[1] != '\n';
    }
    return final ? open : nullptr;
}

/* A quote counts only if it encloses the whole field, so a stray one never swallows lines. Returns
 * the byte after the closing quote, `open` for a stray one, or null if it is too soon to tell. */
static const char *skip_quoted(Dialect dialect, const char *open, const char *end, bool final) {
    const char *const doubled = skip_doubled(dialect, open, end, final);
    const char *const first = doubled ? find(open + 1, end, '"') : nullptr;
    if (!first || first[-1] != '\\')
        return doubled;
    if (doubled == open)
        return skip_escaped(dialect, open, end, dialect.splitting != SPLIT_CSV, final);

    /* Both ways close "5\", ok", but the first leaves a quote inside the field that follows. */
    const char *const escaped = skip_escaped(dialect, open, end, true, final);
    return !escaped || (escaped > open && (escaped < doubled || !separates(dialect, escaped[-2])))
               ? escaped
               : doubled;
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at))
        at++;
    return at;
}

/* The separator or newline that ends the field at `at`, or null. */
static const char *field_end(Dialect dialect, const char *at, const char *end, bool final) {
    if (dialect.splitting == SPLIT_LINES)
        return find(at, end, '\n');
    while (at < end && (*at == ' ' || (dialect.splitting == SPLIT_BLANKS && is_blank(*at))))
        at++;
    if (at < end && *at == '"' && !(at = skip_quoted(dialect, at, end, final)))
        return nullptr;
    while (at < end && *at != '\n' && !separates(dialect, *at))
        at++;
    if (dialect.splitting == SPLIT_BLANKS) {
        at = skip_blanks(at, end);
        return at == end ? nullptr : at - (*at != '\n');
    }
    return at == end ? nullptr : at;
}

/* The size of a leading count with its spaces, or 0. */
static size_t count_size(Text text) {
    Text rest = text;
    while (text_take(&rest, " "))
        continue;
    return text_take_digits(&rest).size && text_take(&rest, " ") ? text.size - rest.size : 0;
}

bool is_counted(Dialect dialect, Text text) {
    const size_t size = count_size(text);
    if (!size || (dialect.splitting != SPLIT_CSV && dialect.splitting != SPLIT_TABS))
        return false;
    /* In "3 , a" the space is padding, but in "      3 ,a" the first label is empty. */
    const bool is_aligned = text.bytes[0] == ' ' && text.bytes[size] != ' ';
    return is_aligned || !(is_blank(text.bytes[size]) || separates(dialect, text.bytes[size]));
}

size_t split_record(Dialect dialect, Text text, bool final, Cuts *cuts) {
    if (cuts) {
        cuts->count = 0;
        APPEND(*cuts) = 0;
    }
    const size_t counted = dialect.counted ? count_size(text) : 0;
    if (cuts && counted)
        APPEND(*cuts) = (Cut)counted;
    for (const char *at = text.bytes + counted;
         (at = field_end(dialect, at, text_end(text), final));) {
        const size_t size = (size_t)(++at - text.bytes);
        if (cuts)
            APPEND(*cuts) = (Cut)size;
        if (at[-1] == '\n')
            return size;
    }
    return 0;
}

/* The size of `text` up to and with its last `byte`, or 0. */
static size_t through_last(Text text, char byte) {
    enum { WINDOW = 1024 };
    while (text.size > WINDOW && !memchr(text_end(text) - WINDOW, byte, WINDOW))
        text.size -= WINDOW;
    while (text.size && text.bytes[text.size - 1] != byte)
        text.size--;
    return text.size;
}

/* A newline is surely outside quotes unless the last unpaired quote before it could open a field.
 * That finds a record's start near the end of `text` without reading from the beginning. */
static size_t sure_record_start(Dialect dialect, Text text) {
    size_t start = through_last(text, '\n');
    for (size_t at = start; (at = through_last((Text){text.bytes, at}, '"'));) {
        const size_t run_end = at;
        while (at && text.bytes[at - 1] == '"')
            at--;
        const char before = at ? text.bytes[at - 1] : '\n';
        if ((run_end - at) % 2 == 0 || before == '\\')
            continue;
        if (before != dialect.separator && before != '\n' && before != ' ')
            break;
        at = start = through_last((Text){text.bytes, at}, '\n');
    }
    return start;
}

size_t whole_records(Dialect dialect, Text text, bool final) {
    text.size = through_last(text, '\n');
    if (dialect.splitting != SPLIT_CSV || final)
        return text.size;
    size_t size = sure_record_start(dialect, text);
    for (size_t record; (record = split_record(dialect, text_after(text, size), false, nullptr));)
        size += record;
    return size;
}

/* Files that were joined by cat have byte order marks in the middle. */
static Text undress(Text raw) {
    return text_trim(
        text_starts_with(raw, BYTE_ORDER_MARK) ? text_after(raw, strlen(BYTE_ORDER_MARK)) : raw);
}

static bool is_quoted(Text text) {
    return text.size >= 2 && text.bytes[0] == '"' && text.bytes[text.size - 1] == '"';
}

/* False unless each quote in `inner` follows an `escape`. */
static bool unescape(Text inner, char escape, Buffer *out) {
    out->size = 0;
    for (size_t i = 0; i < inner.size; i++) {
        const char next = i + 1 < inner.size ? inner.bytes[i + 1] : '\0';
        if (inner.bytes[i] == escape && (next == '"' || next == escape))
            i++;
        else if (inner.bytes[i] == '"')
            return false;
        if (inner.bytes[i] != '\r' || next != '\n')
            buffer_add_byte(out, inner.bytes[i]);
    }
    return true;
}

Text field_text(Text raw, Buffer *scratch) {
    const Text text = undress(raw);
    if (!is_quoted(text))
        return text_is(text, "\\N") ? (Text){text.bytes, 0} : text;
    const Text inner = {text.bytes + 1, text.size - 2};
    return unescape(inner, '"', scratch) || unescape(inner, '\\', scratch)
               ? text_trim(buffer_text(scratch))
               : text;
}

bool line_is_empty(Dialect dialect, Text line) {
    line = undress(line);
    for (size_t i = 0; i < line.size; i++) {
        const bool empty_quotes =
            dialect.splitting == SPLIT_CSV && text_starts_with(text_after(line, i), "\"\"");
        if (!empty_quotes && !is_blank(line.bytes[i]) && line.bytes[i] != dialect.separator)
            return false;
        i += empty_quotes;
    }
    return true;
}
