/* Finds an object among the other text of a log's line. */
#include "scan/json.h"

static const char *next_of(const char *line, char byte) {
    while (*line != byte && *line != '\n')
        line++;
    return line;
}

const char *json_find_object(const char *line) {
    for (; *(line = next_of(line, '{')) == '{'; line++) {
        const char *key = line + 1;
        while (is_blank(*key))
            key++;
        if (*key == '"')
            break;
    }
    return line;
}

bool json_is_debris(const char *line) {
    return next_of(line, '}') < next_of(line, '{');
}
