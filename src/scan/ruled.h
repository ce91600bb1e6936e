/* The lines of ruled tables, as Markdown, psql, MySQL and Spark print them. */
#ifndef CMX_SCAN_RULED_H
#define CMX_SCAN_RULED_H

#include "base/text.h"

/* Like "+---+---+", "---+---" and "|:--|--:|". */
bool ruled_is_rule(Text line);

/* Markdown's ``` or ~~~. */
bool ruled_is_fence(Text line);

/* Like psql's "(3 rows)" and MySQL's "3 rows in set (0.00 sec)". */
bool ruled_is_footer(Text line);

/* A line without its outer bars, where it has both. */
Text ruled_inside(Text line);

/* Takes the next cell, trimmed, off `*rest`, as text_cut does. "\|" does not end it. */
Text ruled_cut(Text *rest);

#endif
