/* ListReader: the decoder's fast path for a field of several labels. It cuts each list at its
 * commas and looks up the raw pieces, so a list need never have come before; those that do come
 * again it looks up whole. It knows only pieces that it was taught, from lists that the rules in
 * judge_lists.c have read. */
#ifndef CMX_RECORD_LIST_READER_H
#define CMX_RECORD_LIST_READER_H

#include "detect/schema.h"
#include "record/list_column.h"
#include "scan/kernel.h"
#include "scan/list.h"

typedef LIST(Id) IdList;

/* What was learnt of one Form, which the fields of that form share. Where a class is marked by its
 * place, the pieces stand for an Indicator. */
typedef struct {
    TextCache pieces;
    ListStyle style;
    bool is_parted; /* a list of several has shown what the joint is */

    /* Whole lists, for as long as most are among the first few thousand. */
    TextCache wholes; /* from a raw field to its place in `kept` */
    IdList kept;      /* the length of each, and then its ids */
    uint64_t hits, misses;
} ListMemory;

void list_memory_init(ListMemory *memory, const Schema *schema, Form form);
void list_memory_free(ListMemory *memory);

typedef struct {
    LabelField field;
    Role role;
    ListMemory *memory;
    const Id *classes; /* for the forms that go by place */
    size_t class_count;

    /* The run as it was recalled, where a list that holds NO_ID is not settled. */
    uint32_t starts[MOST_ROWS + 1];
    IdList ids;

    IdList marks, new_ids;
    Cuts cuts;

    ListColumn mended; /* the run as it was judged */
} ListReader;

void list_reader_free(ListReader *reader);

/* Returns whether that settled every row. */
bool list_reader_recall(ListReader *reader, const Rows *rows, size_t count);

static inline Lists list_reader_recalled(const ListReader *reader) {
    return (Lists){reader->starts, reader->ids.items};
}

bool list_reader_is_settled(const ListReader *reader, size_t row);

/* Makes `row` the last of the mended run, and returns room for its ids. */
Id *list_reader_mend(ListReader *reader, size_t row, size_t count);

/* The first `count` rows, of which those that were neither settled nor mended are missing. */
Lists list_reader_finish(ListReader *reader, size_t count);

/* Teaches it that the pieces of a row's field, which reads as `list`, stand for `ids`. Those with
 * NO_ID must always go to the rules. */
void list_reader_learn(ListReader *reader, const Rows *rows, size_t row, const ParsedList *list,
                       const Id *ids);

#endif
