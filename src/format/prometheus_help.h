/* What a Prometheus metric means: the text of its HELP line, and whether it is a counter too. Both
 * go by its name alone, since a collector refuses two files that describe one name differently. */
#ifndef CMX_FORMAT_PROMETHEUS_HELP_H
#define CMX_FORMAT_PROMETHEUS_HELP_H

#include "base/buffer.h"

/* Adds the definition of a figure, which is a metric or another column of the table so named. */
void prometheus_add_help(Buffer *out, const char *table, Text figure);

/* Whether more records never lower the figure, nor take its series out of the table. */
bool prometheus_figure_grows(const char *table, Text figure);

#endif
