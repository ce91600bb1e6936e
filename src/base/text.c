#include "base/text.h"

#include "base/compiler.h"

bool text_equal_ignoring_case(Text a, Text b) {
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (to_lower(a.bytes[i]) != to_lower(b.bytes[i]))
            return false;
    return true;
}

bool text_among(Text text, const char *words) {
    for (const char *word = words, *end = words;; word = ++end) {
        while (*end && *end != ' ')
            end++;
        if (text_equal_ignoring_case(text, text_between(word, end)))
            return true;
        if (!*end)
            return false;
    }
}

Text text_capture(Text pattern, Text name) {
    Text tail = pattern;
    const Text head = text_cut(&tail, '*');
    if (!tail.bytes || name.size <= head.size + tail.size ||
        !text_equal_ignoring_case(head, (Text){name.bytes, head.size}) ||
        !text_equal_ignoring_case(tail, text_after(name, name.size - tail.size)))
        return (Text){};
    return (Text){name.bytes + head.size, name.size - head.size - tail.size};
}

Text text_trim(Text text) {
    while (text.size && is_blank(text.bytes[0]))
        text = text_after(text, 1);
    while (text.size && is_blank(text.bytes[text.size - 1]))
        text.size--;
    return text;
}

Text text_cut(Text *rest, char separator) {
    const char *const found = rest->size ? memchr(rest->bytes, separator, rest->size) : nullptr;
    const Text piece = found ? text_between(rest->bytes, found) : *rest;
    *rest = found ? text_after(*rest, piece.size + 1) : (Text){};
    return piece;
}

bool text_take(Text *rest, const char *bytes) {
    for (; rest->size && *bytes; bytes++)
        if (*bytes == rest->bytes[0]) {
            *rest = text_after(*rest, 1);
            return true;
        }
    return false;
}

Text text_take_digits(Text *rest) {
    Text digits = {rest->bytes, 0};
    while (digits.size < rest->size && is_digit(rest->bytes[digits.size]))
        digits.size++;
    *rest = text_after(*rest, digits.size);
    return digits;
}

static Text take_significant_digits(Text *rest) {
    while (rest->size && rest->bytes[0] == '0')
        *rest = text_after(*rest, 1);
    return text_take_digits(rest);
}

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

int text_compare_naturally(Text a, Text b) {
    size_t shared = 0;
    while (shared + 8 <= MIN(a.size, b.size) &&
           load_word(a.bytes + shared) == load_word(b.bytes + shared))
        shared += 8;
    while (shared && is_digit(a.bytes[shared - 1]))
        shared--;
    Text left = text_after(a, shared), right = text_after(b, shared);
    while (left.size && right.size) {
        int order;
        if (is_digit(left.bytes[0]) && is_digit(right.bytes[0])) {
            const Text x = take_significant_digits(&left), y = take_significant_digits(&right);
            order =
                x.size == y.size ? memcmp(x.bytes, y.bytes, x.size) : compare_sizes(x.size, y.size);
        } else {
            order = (unsigned char)left.bytes[0] - (unsigned char)right.bytes[0];
            left = text_after(left, 1);
            right = text_after(right, 1);
        }
        if (order)
            return order;
    }
    if (left.size || right.size)
        return compare_sizes(left.size, right.size);
    return a.size && a.size == b.size ? memcmp(a.bytes, b.bytes, a.size)
                                      : compare_sizes(a.size, b.size);
}

/* As text_compare_naturally reads it: a number is a '0', its length and its digits. */
uint64_t text_natural_key(Text text) {
    enum { LONG_NUMBER = 15 };
    uint64_t key = 0;
    int room = 64;
    while (text.size && room >= 12) {
        if (!is_digit(text.bytes[0])) {
            key |= (uint64_t)(unsigned char)text.bytes[0] << (room -= 8);
            text = text_after(text, 1);
            continue;
        }
        const Text digits = take_significant_digits(&text);
        key |= ((uint64_t)'0' << 4 | MIN(digits.size, LONG_NUMBER)) << (room -= 12);
        if (digits.size >= LONG_NUMBER)
            break;
        for (size_t i = 0; i < digits.size && room; i++)
            key |= (uint64_t)(digits.bytes[i] - '0') << (room -= 4);
    }
    return key;
}

size_t text_distance(Text a, Text b) {
    size_t *const row = allocate(b.size + 1, sizeof *row);
    for (size_t j = 0; j <= b.size; j++)
        row[j] = j;
    for (size_t i = 0; i < a.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.size; j++) {
            const size_t changed = diagonal + (to_lower(a.bytes[i]) != to_lower(b.bytes[j]));
            diagonal = row[j + 1];
            row[j + 1] = MIN(changed, MIN(row[j], row[j + 1]) + 1);
        }
    }
    const size_t distance = row[b.size];
    release(row);
    return distance;
}

size_t text_count_lines(Text text) {
    size_t lines = 0;
    for (size_t i = 0; i < text.size; i++)
        lines += text.bytes[i] == '\n';
    return lines;
}
