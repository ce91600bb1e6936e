/* Finds the fields of --where, and keeps the lines that fail it out of a sample. */
#ifndef CMX_DETECT_WHERE_H
#define CMX_DETECT_WHERE_H

#include "detect/schema.h"

/* Whether a line has the field of a condition as a name. */
bool where_names_column(const SampleLine *line, const Texts *conditions);

/* Gives the layout its filters and their fields. With --truth, a condition is about that file if it
 * has the field, and else about the predictions. If it cannot be done, `why` says so. */
bool where_choose(Schema *schema, const SchemaOptions *options, Buffer *why);

/* The opening without the lines after the first `kept` bytes that fail the filters. It lies in the
 * schema's arena. */
Text where_sift(Schema *schema, Text opening, size_t kept);

#endif
