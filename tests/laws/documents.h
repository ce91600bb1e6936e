/* The syntaxes that write a file as one whole. Where one has several styles, the number of records
 * picks the style, so that all the files of a sample share it. */
#ifndef CMX_LAWS_DOCUMENTS_H
#define CMX_LAWS_DOCUMENTS_H

#include "syntax.h"

/* On one line, a record to a line, or a member to a line. */
void document_array(FILE *out, const Rows *rows);
void document_wrapped(FILE *out, const Rows *rows);
void document_keyed(FILE *out, const Rows *rows);

/* As arrays, or as the objects that pandas writes. */
void document_columns(FILE *out, const Rows *rows);

/* As Markdown, psql or Spark. */
void document_ruled(FILE *out, const Rows *rows);

/* Under OUTPUT_FIRST the rows are the predictions, and say so. */
void document_matrix(FILE *out, const Rows *rows);

#endif
