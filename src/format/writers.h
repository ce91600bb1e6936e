/* The writers behind the table of formats, each in the file of its name. */
#ifndef CMX_FORMAT_WRITERS_H
#define CMX_FORMAT_WRITERS_H

#include "format/format.h"

typedef void FormatWriter(Buffer *out, const Document *document, const Style *style);

FormatWriter write_text, write_json, write_markdown, write_html, write_svg, write_prometheus;
FormatWriter write_tsv, write_csv; /* in delimited.c */

#endif
