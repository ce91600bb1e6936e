/* Arguments: turns the text after an option into a setting, or exits with what is wrong with it. */
#ifndef CMX_CLI_ARGUMENT_H
#define CMX_CLI_ARGUMENT_H

#include "run/config.h"

/* Gives the words that may be chosen, in turn, and then null. */
typedef const char *(*Choices)(size_t index);

const char *view_choice(size_t index);
const char *format_choice(size_t index);
const char *metric_choice(size_t index);
const char *normalize_choice(size_t index);
const char *syntax_choice(size_t index);
const char *color_choice(size_t index);
const char *zero_division_choice(size_t index);

/* The choice that `word` is probably a slip for, or null. */
const char *nearest_choice(Choices choices, Text word);

typedef struct {
    const char *option;
    Text text;
    Choices choices;
    Config *config;
    void *field;           /* in the config, for the setters that serve several options */
    unsigned *parts_given; /* a bit for each, kept between uses of an option that has parts */
} Argument;

/* Those that set `field`, by its type. */
void set_flag(const Argument *argument);          /* bool */
void set_text(const Argument *argument);          /* Text */
void set_list(const Argument *argument);          /* Texts, from A,B,... */
void add_text(const Argument *argument);          /* Texts */
void set_whole(const Argument *argument);         /* size_t, from 0 */
void set_count(const Argument *argument);         /* size_t, from 1 */
void set_size(const Argument *argument);          /* size_t, from 512M */
void set_number(const Argument *argument);        /* double */
void set_span(const Argument *argument);          /* Span */
void set_query(const Argument *argument);         /* Query */
void add_queries(const Argument *argument);       /* Queries */
void add_wanted_values(const Argument *argument); /* ReportOptions */
void add_condition(const Argument *argument);     /* Conditions */

void set_fields(const Argument *argument);
void add_keys(const Argument *argument);
void add_renames(const Argument *argument);
void set_delimiter(const Argument *argument);
void set_syntax(const Argument *argument);
void set_header(const Argument *argument);
void set_kind(const Argument *argument);
void set_label_separator(const Argument *argument);
void set_spans(const Argument *argument);
void set_costs(const Argument *argument);
void set_zero_division(const Argument *argument);
void add_views(const Argument *argument);
void set_normalize(const Argument *argument);
void set_format(const Argument *argument);
void set_digits(const Argument *argument);
void set_sort(const Argument *argument);
void set_color(const Argument *argument);

/* The index of the argument among its choices. */
size_t argument_choice(const Argument *argument);

#endif
