/* JSON Lines: finds the values at dotted paths in one object per line. It checks the structure,
 * but takes any bare word as a value, since real logs hold NaN and Infinity. */
#ifndef CMX_SCAN_JSON_H
#define CMX_SCAN_JSON_H

#include "base/buffer.h"
#include "scan/column.h"
#include "scan/fault.h"
#include "scan/layout.h"

/* A path that is wanted, or leads to one that is. */
typedef struct {
    TextCache keys; /* from a member's raw key to its node; made on first use */
    bool is_parent; /* of other nodes */
    bool was_met;   /* in any line so far */
    Cut start, end; /* of its value in the last line read; both 0 if absent */
    Rival rival;
} JsonNode;

enum { LEAD_WORDS = 3 };

/* The bytes that came before a member's value in some line, such as `, "pred": `. */
typedef struct {
    uint64_t words[LEAD_WORDS], masks[LEAD_WORDS];
    size_t size;
    uint32_t context; /* the object's node, and whether a member came before; never 0 */
    Id child;
} JsonLead;

typedef struct {
    Dictionary paths; /* numbered as the nodes are */
    LIST(JsonNode) nodes;
    Id closed;      /* a node that must have no other members than the wanted ones, or 0 */
    bool exploring; /* every path that is met becomes a node */
    Rivals rivals;  /* each becomes a node when it is met, so they are the last nodes */
    size_t rival_count;
    Text text;
    char *string_stops, *word_stops;
    JsonLead *leads; /* in the order of a line */
    size_t lead_count;
    Fault fault;
    bool has_repeat; /* of a wanted path, in this line */
    Buffer path, scratch;
} Json;

void json_init(Json *json);
void json_free(Json *json);

/* Returns the node of a path. */
Id json_want(Json *json, Text path);

/* `text` is whole lines, followed by PADDING. */
void json_start(Json *json, Text text);

/* Reads the line at `*at` into the nodes, and moves past it. */
Fault json_read_line(Json *json, size_t *at);

/* A raw value as plain text, which may lie in `scratch`. null is empty. */
Text json_text(Text raw, Buffer *scratch);

#endif
