/* The names of the keys of groups as Prometheus labels, which allow few characters and no repeats.
 */
#ifndef CMX_FORMAT_PROMETHEUS_KEYS_H
#define CMX_FORMAT_PROMETHEUS_KEYS_H

#include "format/format.h"

/* Adds the name with an underscore for each byte that Prometheus would refuse. */
void prometheus_add_identifier(Buffer *out, Text name);

/* A label for each of the document's keys, unlike every other label that it needs. */
const Text *prometheus_key_labels(Arena *arena, const Document *document);

#endif
