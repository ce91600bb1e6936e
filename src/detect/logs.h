/* Tells logs from tables. A table's cell may hold JSON or "a=b" too, so what marks a log is that
 * its records, wherever they lie among the prose, name the fields that are needed. */
#ifndef CMX_DETECT_LOGS_H
#define CMX_DETECT_LOGS_H

#include "detect/schema.h"

/* Moves `*opening` on to where records of this syntax name the fields. False if none do. */
bool logs_find_records(const Syntax *syntax, Text *opening, const SchemaOptions *options);

/* The syntax of a log, if an opening that was read as a table is rather that; or null. Where the
 * table `has_failed`, it is enough that most lines are records. */
const Syntax *logs_syntax(const Schema *schema, Text opening, const SchemaOptions *options,
                          bool has_failed);

/* Whether the sample could be the part of a log that comes before its records. */
bool logs_may_follow(const Schema *schema, const SchemaOptions *options);

#endif
