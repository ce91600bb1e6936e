/* Config: the command line, resolved into what each stage of the program is to do. */
#ifndef CMX_RUN_CONFIG_H
#define CMX_RUN_CONFIG_H

#include "count/window.h"
#include "detect/rewriting.h"
#include "format/format.h"
#include "report/view.h"
#include "run/worker.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } Color;

enum { MOST_JOBS = 256 };

typedef struct {
    Texts inputs; /* paths; like every Text here that names a file, each ends in a NUL */
    Text truth_file, rival_file, cost_file, state_file, output_file;
    Texts fields;
    Texts renames, rename_files, answers;
    Text pattern;
    Rewriting rewriting; /* made from those */
    SchemaOptions schema;
    WorkerOptions worker;
    size_t skipped_lines, jobs, max_memory;
    bool skip_bad, merge;

    MetricOptions settings;
    Query best;
    Conditions given, required;
    Costs costs;

    ReportOptions report;
    const Format *format;
    Color color;
    size_t digits;
    bool bare, quiet;

    Span every, window, wait;
    bool reset, watch, follows;
    bool assumes_id; /* for want of --id, logs are paired by the field called so */
    Arena arena;
} Config;

static inline bool span_is_set(Span span) {
    return span.records || span.seconds > 0;
}

/* Whether each input is a model of its own. */
static inline bool config_has_models(const Config *config) {
    return keys_include(&config->schema.keys, FILE_KEY);
}

/* The other half of --max-memory is for the report. The program's own buffers come on top. */
static inline size_t config_room_for_counts(const Config *config) {
    return config->max_memory / 2 + (1 << 20);
}

#endif
