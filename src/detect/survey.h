/* Surveys: whether the opening values of a field are lists, and of what. */
#ifndef CMX_DETECT_SURVEY_H
#define CMX_DETECT_SURVEY_H

#include "detect/schema.h"

/* A run of columns is surveyed as a list to each line. Each trait is that of most lines, so that a
 * damaged one is found bad later and does not change how the others are read. */
typedef struct {
    size_t lines; /* that have a value */
    bool is_listed, is_run;
    size_t items, length; /* in all, and the usual number above one */
    bool is_even;         /* all have the same length */
    bool has_repeats;
    bool is_of_indicators, is_one_hot;
    bool is_of_scores, adds_up_to_one;
    bool is_of_tags;
} Survey;

/* Where it `expects_lists`, "[a]" is one too. */
Survey survey_of(const Schema *schema, Role role, const SchemaOptions *options, bool expects_lists);

static inline bool survey_is_single(const Survey *survey) {
    return survey->is_listed && survey->is_even && survey->items == survey->lines;
}

static inline bool survey_is_plural(const Survey *survey) {
    return survey->is_run || (survey->is_listed && !survey_is_single(survey));
}

/* Whether a cell is a list, rather than a label in brackets such as "[UNK]" or "(0, 5]". */
bool survey_is_list(Text cell);

#endif
