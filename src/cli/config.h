/* Config: the command line, resolved into what each stage of the program is to do. */
#ifndef CMX_CLI_CONFIG_H
#define CMX_CLI_CONFIG_H

#include "count/intake.h"
#include "count/window.h"
#include "view/view.h"
#include "write/format.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } Color;

enum { MOST_JOBS = 256 };

typedef struct {
    Texts inputs; /* paths; like every Text here that names a file, each ends in a NUL */
    Text truth_file, cost_file, state_file, output_file;
    Texts fields;
    Request request;
    Rules rules;
    size_t skipped_lines, jobs, max_memory;
    bool skip_bad, merge;

    Settings settings;
    Query best;
    Conditions given, required;
    Costs costs;

    Wishes wishes;
    const Format *format;
    Color color;
    size_t digits;
    bool bare, quiet;

    Span every, window;
    bool reset, watch;
    Arena arena;
} Config;

/* Exits with a message if the options are wrong or cannot work together. The config points into
 * itself, so it must not move. */
void config_init(Config *config, int argc, char **argv);
void config_free(Config *config);

static inline bool span_is_set(Span span) {
    return span.records || span.seconds > 0;
}

/* Whether a report leaves out records that came before. */
static inline bool config_forgets(const Config *config) {
    return config->reset || span_is_set(config->window);
}

#endif
