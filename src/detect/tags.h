/* Tags: files with a token to a line. A token may be any mark, so the tags, such as O and B-PER,
 * are the only evidence of the separator and of a header. */
#ifndef CMX_DETECT_TAGS_H
#define CMX_DETECT_TAGS_H

#include "detect/schema.h"

static inline bool tags_are_wanted(const SchemaOptions *options) {
    return TASKS[options->task].cases == CASE_SENTENCE;
}

bool tags_is_tag(Text field);
bool tags_are_in(const SampleLine *line);

/* The separator that cuts the most tags out of the opening, or 0 if none cuts any. */
char tags_separator(Text opening);

/* Whether a record is a token, which has no id and is paired by its position. */
static inline bool tags_come_singly(const Schema *schema) {
    return TASKS[schema->task].cases == CASE_SENTENCE &&
           schema->label_fields[ROLE_TRUTH].form == FORM_LABEL &&
           schema->label_fields[ROLE_PRED].form == FORM_LABEL;
}

/* A token " with the part of speech " reads as one quoted field. Where the tags end the line, this
 * counts the fields after those two from its end, so that they keep their places. */
void tags_count_from_end(Schema *schema);

#endif
