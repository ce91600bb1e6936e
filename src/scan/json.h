/* JSON Lines: finds the values at dotted paths in one object per line. It checks the structure,
 * but takes any bare word as a value, since real logs hold NaN and Infinity.
 *
 * An object may follow a prefix, and a path may go on into a string that holds one. A value in such
 * a string is given by its place in the line, so it is still escaped, and json_text knows it. */
#ifndef CMX_SCAN_JSON_H
#define CMX_SCAN_JSON_H

#include "base/buffer.h"
#include "scan/column.h"
#include "scan/fault.h"
#include "scan/layout.h"
#include "scan/lead.h"

/* A path that is wanted, or leads to one that is. */
typedef struct {
    TextCache keys; /* from a member's raw key to its node; made on first use */
    bool is_parent; /* of other nodes */
    bool was_met;   /* in any line so far */
    Cut start, end; /* of its value in the last line read; both 0 if absent */
    Rival rival;
} JsonNode;

/* A text, with a bit for each byte that ends a string or a word. */
typedef struct {
    Text text;
    char *string_stops, *word_stops;
    size_t capacity; /* of each */
} JsonText;

/* What it takes to read the JSON inside a string. */
typedef struct {
    JsonText input;
    Buffer bytes;
    Cuts origins; /* of each byte, in the outer text */
    Cuts outer;   /* the start and end of each node, meanwhile */
    bool is_open;
} JsonInner;

typedef struct {
    Dictionary paths; /* numbered as the nodes are */
    LIST(JsonNode) nodes;
    Id closed;      /* a node that must have no other members than the wanted ones, or 0 */
    bool exploring; /* every path that is met becomes a node */
    Rivals rivals;  /* each becomes a node when it is met, so they are the last nodes */
    size_t rival_count;
    JsonText input;
    JsonInner inner;
    Lead *leads; /* in the order of a line; a context is a node, and whether a member came before */
    size_t lead_count;
    Fault fault;
    bool has_repeat; /* of a wanted path, in this line */
    bool has_prose;  /* around its object, or in a string that a wanted path goes into */
    bool has_inner_damage;
    Buffer path, scratch;
} Json;

void json_init(Json *json);
void json_free(Json *json);

/* Returns the node of a path. */
Id json_want(Json *json, Text path);

/* `text` is whole lines, followed by PADDING. */
void json_start(Json *json, Text text);

/* Reads the line at `at` into the nodes. */
Fault json_read_line(Json *json, size_t at);

/* The offset after the value at `at`, which is inside `depth` objects, or 0 if it is malformed.
 * Callers that skip several values a line give each its own leads. */
size_t json_skip_value(Json *json, size_t at, int depth, size_t first_lead);

static inline bool opens_container(char byte) {
    return byte == '{' || byte == '[';
}

/* Its lowest bit is in the first quote, backslash or newline of eight bytes. */
ALWAYS_INLINE uint64_t json_marks(const char *bytes) {
    const uint64_t word = load_word(bytes);
    return bytes_equal(word, '"') | bytes_equal(word, '\\') | bytes_equal(word, '\n');
}

/* The offset of the next such byte, in whole lines. */
ALWAYS_INLINE size_t json_plain_end(const char *text, size_t at) {
    uint64_t marks;
    while (!(marks = json_marks(text + at)))
        at += 8;
    return at + trailing_zeros(marks) / 8;
}

/* Adds what the escape at the start of `text` means, and returns its size. */
size_t json_unescape(Buffer *out, Text text);

/* The character that the hexadecimal digits after an escape's letter stand for, or -1. */
long json_escape_code(Text escape, size_t digit_count);
void json_add_code(Buffer *out, long code);

/* The first "{" that a key follows in a line, or else its newline. */
const char *json_find_object(const char *line);

/* Whether the text up to the newline closes an object that it never opened. */
bool json_is_debris(const char *line);

/* A raw value as plain text, which may lie in `scratch`. null is empty. */
Text json_text(Text raw, Buffer *scratch);

#endif
