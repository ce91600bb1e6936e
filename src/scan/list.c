#include "scan/list.h"

#include "base/label.h"
#include "base/number.h"
#include "scan/json.h"

#define BLANKS " \t\r\n"
#define QUOTES "'\""

static bool is_among(char byte, const char *bytes) {
    return byte && strchr(bytes, byte);
}

static bool skip_blanks(Text *rest) {
    const size_t size = rest->size;
    while (rest->size && (is_blank(rest->bytes[0]) || rest->bytes[0] == '\n'))
        *rest = text_after(*rest, 1);
    return rest->size < size;
}

/* Takes the text before the first of `stops`. */
static Text take_until(Text *rest, const char *stops) {
    Text taken = {rest->bytes, 0};
    while (taken.size < rest->size && !is_among(rest->bytes[taken.size], stops))
        taken.size++;
    *rest = text_after(*rest, taken.size);
    return taken;
}

/* Python's own escapes, and then JSON's. */
static size_t unescape(Buffer *out, Text text) {
    if (text.bytes[1] == '\'') {
        buffer_add_byte(out, '\'');
        return 2;
    }
    const size_t digits = text.bytes[1] == 'x' ? 2 : text.bytes[1] == 'U' ? 8 : 0;
    const long code = digits ? json_escape_code(text, digits) : -1;
    if (code < 0)
        return json_unescape(out, text);
    json_add_code(out, code);
    return 2 + digits;
}

static Fault take_quoted(ParsedList *list, Text *rest, Text *item) {
    const char quote = rest->bytes[0], *const start = rest->bytes + 1, *const end = text_end(*rest);
    const char *at = start;
    bool has_escape = false;
    for (; at < end && *at != quote; at++)
        if (*at == '\\' && at + 1 < end) {
            has_escape = true;
            at++;
        }
    if (at == end)
        return FAULT_LIST_QUOTE;
    *item = text_between(start, at);
    *rest = text_between(at + 1, end);
    if (!has_escape)
        return FAULT_NONE;
    Buffer *const out = &list->unescaped;
    const size_t first = out->size;
    for (Text left = *item; left.size;) {
        buffer_add(out, take_until(&left, "\\"));
        left = text_after(left, left.size ? unescape(out, left) : 0);
    }
    *item = text_after(buffer_text(out), first);
    return FAULT_NONE;
}

static bool is_ellipsis(Text word) {
    return text_is(word, "...") || text_starts_with(word, "\xE2\x80\xA6");
}

/* numpy writes nothing else without quotes, so blanks between other words are part of a label. */
static bool has_only_numbers(Text words) {
    for (; words.size && !is_among(words.bytes[0], QUOTES); skip_blanks(&words)) {
        const Text word = take_until(&words, BLANKS);
        if (!label_is_number(word) && !label_is_boolean(word) && !text_is(word, "nan") &&
            !is_ellipsis(word))
            return false;
    }
    return true;
}

/* Only the first of several numbers is taken, and `is_blank_parted` then holds for the others. */
static Fault take_bare(const ParsedList *list, Text *rest, Text *item) {
    const Text all = *rest;
    *item = label_trim(take_until(rest, list->is_blank_parted ? "," BLANKS : ","));
    Text after = *item;
    const Text word = take_until(&after, BLANKS);
    if (after.size && has_only_numbers(*item))
        *item = word;
    *rest = text_after(all, item->size);
    if (is_ellipsis(*item))
        return FAULT_LIST_SHORTENED;
    after = *item;
    take_until(&after, "[]{}\"");
    if (!item->size || after.size || (list->is_blank_parted && !has_only_numbers(*item)))
        return FAULT_LIST_ITEMS;
    if (text_is(*item, "null") || text_is(*item, "NULL"))
        item->size = 0;
    else if (item->bytes[item->size - 1] == '.' && label_is_number(*item)) /* numpy's "1." */
        item->size--;
    return FAULT_NONE;
}

/* numpy 2 writes its scalars as np.int64(3), np.str_('a') and np.True_. */
static bool take_numpy_scalar(ParsedList *list, Text *rest, Text *item) {
    if (!text_starts_with(*rest, "np."))
        return false;
    Text left = text_after(*rest, strlen("np."));
    *item = take_until(&left, "(," BLANKS);
    if (text_is(*item, "True_") || text_is(*item, "False_")) {
        item->size--;
    } else {
        if (!text_take(&left, "(") || !left.size)
            return false;
        if (!is_among(left.bytes[0], QUOTES))
            *item = take_until(&left, ",)");
        else if (take_quoted(list, &left, item))
            return false;
        if (!text_take(&left, ")"))
            return false;
    }
    *rest = left;
    return true;
}

static Fault take_item(ParsedList *list, Text *rest, Text *item) {
    const char first = rest->bytes[0];
    if (is_among(first, QUOTES))
        return take_quoted(list, rest, item);
    if (first == '[' || first == '{' || first == '(')
        return FAULT_LIST_NESTED;
    return take_numpy_scalar(list, rest, item) ? FAULT_NONE : take_bare(list, rest, item);
}

/* Commas part all the items, or blanks do. */
static Fault parse_items(ParsedList *list, Text rest) {
    bool has_comma = false;
    for (skip_blanks(&rest); rest.size; skip_blanks(&rest)) {
        Text item;
        const Fault fault = take_item(list, &rest, &item);
        if (fault)
            return fault;
        APPEND(list->items) = item;
        const bool has_blank = skip_blanks(&rest);
        if (text_take(&rest, ","))
            has_comma = true;
        else if (rest.size && !has_blank)
            return rest.bytes[0] == ':' ? FAULT_LIST_NESTED : FAULT_LIST_ITEMS;
        else if (rest.size)
            list->is_blank_parted = true;
    }
    return has_comma && list->is_blank_parted ? FAULT_LIST_ITEMS : FAULT_NONE;
}

bool list_opens(Text text) {
    text = label_trim(text);
    return text_is(text, "set()") || text_take(&text, "[({");
}

Fault list_parse(ParsedList *list, Text text) {
    list->items.count = list->unescaped.size = 0;
    list->is_blank_parted = false;
    text = label_trim(text);
    if (!list_opens(text))
        return FAULT_NOT_LIST;
    if (text_is(text, "set()"))
        return FAULT_NONE;
    if (text.size < 2 || text.bytes[text.size - 1] != list_closer(text.bytes[0]))
        return FAULT_LIST_OPEN;
    buffer_room(&list->unescaped, text.size); /* so that items in it never move */
    return parse_items(list, (Text){text.bytes + 1, text.size - 2});
}

void list_split(ParsedList *list, Text text, Text separator) {
    assert(separator.size);
    list->items.count = 0;
    list->is_blank_parted = false;
    if (!text.size)
        return;
    const char *start = text.bytes, *const end = text_end(text);
    for (const char *at = start; (size_t)(end - at) >= separator.size;) {
        if (*at != separator.bytes[0] || !text_equal((Text){at, separator.size}, separator)) {
            at++;
            continue;
        }
        APPEND(list->items) = label_trim(text_between(start, at));
        start = at += separator.size;
    }
    APPEND(list->items) = label_trim(text_between(start, end));
}

void list_free(ParsedList *list) {
    release(list->items.items);
    buffer_free(&list->unescaped);
    *list = (ParsedList){};
}

Indicator list_indicator(Text text) {
    text = label_trim(text);
    if (label_is_boolean(text))
        return to_lower(text.bytes[0]) == 't' ? INDICATOR_ON : INDICATOR_OFF;
    if (label_means_missing(text))
        return INDICATOR_MISSING;
    const double number = number_parse(text);
    return number == 1 ? INDICATOR_ON : number == 0 ? INDICATOR_OFF : INDICATOR_OTHER;
}
