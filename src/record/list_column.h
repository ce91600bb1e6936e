/* ListColumn: owns the memory of Lists that are made a line at a time. A zeroed one is empty. */
#ifndef CMX_RECORD_LIST_COLUMN_H
#define CMX_RECORD_LIST_COLUMN_H

#include "record/batch.h"

typedef struct {
    LIST(uint32_t) starts;
    LIST(Id) ids;
} ListColumn;

/* Makes `line` the last, with room for `count` ids there. The lines before it have been put. */
static inline Id *list_column_put(ListColumn *column, size_t line, size_t count) {
    assert(!line || line < column->starts.count);
    const size_t start = line ? column->starts.items[line] : 0, end = start + count;
    if (RARELY(line + 2 > column->starts.capacity || end >= column->ids.capacity)) {
        column->starts.items =
            reserve(column->starts.items, &column->starts.capacity, line + 2, sizeof(uint32_t));
        column->ids.items = reserve(column->ids.items, &column->ids.capacity, end + 1, sizeof(Id));
    }
    column->starts.items[line] = (uint32_t)start;
    column->starts.items[line + 1] = (uint32_t)end;
    column->starts.count = line + 2;
    return column->ids.items + start;
}

static inline Lists list_column_view(const ListColumn *column) {
    return (Lists){column->starts.items, column->ids.items};
}

static inline void list_column_free(ListColumn *column) {
    release(column->starts.items);
    release(column->ids.items);
    *column = (ListColumn){};
}

static inline size_t lists_length(Lists lists, size_t line) {
    return lists.starts[line + 1] - lists.starts[line];
}

static inline const Id *lists_at(Lists lists, size_t line) {
    return lists.ids + lists.starts[line];
}

#endif
