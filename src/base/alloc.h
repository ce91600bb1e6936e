/* Allocation that never returns null, and knows how much the whole process holds. Running out of
 * memory, or past the ceiling, ends the program with a message. */
#ifndef CMX_BASE_ALLOC_H
#define CMX_BASE_ALLOC_H

#include <stddef.h>
#include <stdlib.h>

void memory_prepare(void);
void memory_set_ceiling(size_t bytes);
size_t memory_in_use(void);

/* What is left under the ceiling. */
size_t memory_room(void);

/* Zeroed room for `count` items. */
[[gnu::returns_nonnull]] void *allocate(size_t count, size_t size);
[[gnu::returns_nonnull]] void *reallocate(void *items, size_t count, size_t size);
void release(void *items);

void *enlarge(void *items, size_t *capacity, size_t needed, size_t size);

/* Enlarges `*capacity`, to at least twice, unless `needed` items fit. New items are not zeroed. */
static inline void *reserve(void *items, size_t *capacity, size_t needed, size_t size) {
    return needed <= *capacity ? items : enlarge(items, capacity, needed, size);
}

/* Yields a new last item of an array that has `items`, `count` and `capacity`. */
#define APPEND(list)                                                                               \
    (*((list).items =                                                                              \
           reserve((list).items, &(list).capacity, (list).count + 1, sizeof *(list).items),        \
       &(list).items[(list).count++]))

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#endif
