/* Source: one thread's place in an input: its block, the rows in it and their line numbers. */
#ifndef CMX_RECORD_SOURCE_H
#define CMX_RECORD_SOURCE_H

#include "scan/kernel.h"
#include "scan/reader.h"
#include "scan/rows.h"

typedef struct Source {
    const char *name;
    const char *model; /* what @file says: the name of the predictions that these lines are for */
    size_t number;     /* among the inputs */
    Block block;
    Rows rows;
    const char *counted; /* lines are counted on demand, up to here so far */
    uint64_t line;
} Source;

/* Starts on a block that has just been taken. */
static inline void source_rewind(Source *source) {
    source->counted = source->block.text.bytes;
    source->line = source->block.line;
}

/* The number of the line at `at`, which lies in the block and never moves back. */
static inline uint64_t source_line(Source *source, const char *at) {
    source->line += kernel->count_lines(text_between(source->counted, at));
    source->counted = at;
    return block_origin(&source->block, source->line);
}

static inline uint64_t source_offset(const Source *source, const char *at) {
    return source->block.offset + (uint64_t)(at - source->block.text.bytes);
}

#endif
