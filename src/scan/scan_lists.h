/* The part of the scanner that passes over lists, and cuts them into pieces. scan.h includes it. */
#ifndef CMX_SCAN_SCAN_LISTS_H
#define CMX_SCAN_SCAN_LISTS_H

/* Only the bracket is waited for, so what follows can be started on early. */
TARGET static size_t plain_array_size(const char *bytes) {
    const uint64_t closes = match(bytes, ']'), close = closes & -closes,
                   all = closes ^ (closes - 1);
    const uint64_t quotes = match(bytes, '"') & all, inside = running_parity(quotes);
    const uint64_t commas = match(bytes, ',') & all & ~inside, spaces = match(bytes, ' ');
    const uint64_t after = (commas | (close != 2)) << 1;
    const uint64_t starts = (after & ~spaces) | (after & spaces) << 1, ends = commas | close;
    if (RARELY(!closes || match_any(bytes, '\\', '\n', '\n') & all))
        return 0;
    if (!RARELY((starts ^ (quotes & inside)) | (((quotes & ~inside) << 1 ^ ends) & ~UINT64_C(2))))
        return trailing_zeros(closes) + 1;
    const uint64_t others = quotes | (match(bytes, '[') ^ 1) | match(bytes, '{') |
                            match(bytes, '}') | match(bytes, '\t') | match(bytes, '\r');
    return others & all || starts & (ends | spaces) ? 0 : trailing_zeros(closes) + 1;
}

NEVER_INLINE bool has_quoting(const char *start, const char *end) {
    return memchr(start, '"', (size_t)(end - start)) || memchr(start, '\\', (size_t)(end - start));
}

/* Narrows a raw field to what lies inside its quotes and brackets. False if it is not plainly so.
 */
TARGET ALWAYS_INLINE bool unwrap(const char *text, ListStyle style, size_t *start, size_t *end) {
    if (RARELY(*start == *end))
        return !style.has_brackets && !style.needs_quotes;
    *end -= text[*end - 1] == '\r';
    *start += text[*start] == ' ';
    const size_t quoted = (text[*start] == '"') & (*start < *end);
    const size_t dress = quoted + style.has_brackets;
    if (RARELY(*start + 2 * dress > *end))
        return false;
    bool is_plain = quoted >= style.needs_quotes;
    is_plain &= !quoted | (text[*end - quoted] == '"');
    if (style.has_brackets)
        is_plain &= (text[*start + quoted] == style.opener) & (text[*end - dress] == style.closer);
    *start += dress;
    *end -= dress;
    return is_plain &&
           !(RARELY(style.doubted >> quoted & 1) && has_quoting(text + *start, text + *end));
}

TARGET ALWAYS_INLINE void cut_lists_as(Column column, size_t count, ListStyle style, Pieces out) {
    Cut opens[MOST_ROWS];
    size_t total = 0;
    for (size_t row = 0; row < count; row++) {
        size_t at = column.starts[row * column.stride], end = column.ends[row * column.stride] - 1;
        uint64_t last = 1;
        if (RARELY(!unwrap(column.text, style, &at, &end)))
            at = end = 0;
        else
            last = at < end;
        out.firsts[row] = (uint32_t)total;
        opens[row] = (Cut)at;
        for (; RARELY(end - at >= STEP); at += STEP)
            total +=
                write_cuts(out.ends + total, (Cut)at + 1, match(column.text + at, style.joint), 8);
        const uint64_t joints = match(column.text + at, style.joint) & within(end - at);
        total += write_cuts(out.ends + total, (Cut)at + 1, joints | last << (end - at), 8);
    }
    out.firsts[count] = (uint32_t)total;
    memcpy(out.starts + 1, out.ends, total * sizeof(Cut));
    for (size_t row = 0; row < count; row++)
        out.starts[out.firsts[row]] = opens[row];
}

TARGET static void cut_lists(Column column, size_t count, ListStyle style, Pieces out) {
    if (style.has_brackets)
        cut_lists_as(
            column, count,
            (ListStyle){style.joint, true, style.opener, style.closer, false, style.doubted}, out);
    else
        cut_lists_as(column, count, (ListStyle){style.joint, .needs_quotes = style.needs_quotes},
                     out);
}

#endif
