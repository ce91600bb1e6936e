/* JsonPattern: the fast path for JSON Lines. It is a line that was read without fault, with its
 * values cut out. A line that has the same bytes around any values has the same paths, so its
 * fields are found by place. Many lines go through each step together, and none waits for another.
 */
#ifndef CMX_SCAN_JSON_PATTERN_H
#define CMX_SCAN_JSON_PATTERN_H

#include "scan/json.h"
#include "scan/rows.h"

/* A zeroed one is empty. */
typedef struct {
    LIST(struct PatternStep) steps;
    LIST(struct PatternField) fields;
} JsonPattern;

/* Packed rows that have their lines, and no fields yet. */
typedef struct {
    uint32_t rows[MOST_ROWS];
    size_t count;
} JsonLines;

/* Takes the line at `at`, which `json` has just read. False if it makes no pattern. */
bool json_pattern_learn(JsonPattern *pattern, Json *json, size_t at);

/* Has a field take the value that `node` has in that line. False if that is no step's. */
bool json_pattern_want(JsonPattern *pattern, size_t field, const JsonNode *node);

/* Sets the fields of the lines that fit, and takes those off the list. */
void json_pattern_apply(const JsonPattern *pattern, Json *json, JsonLines *lines, Rows *rows);

void json_pattern_free(JsonPattern *pattern);

#endif
