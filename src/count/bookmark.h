/* Bookmark: how far a followed log has been counted. It is saved in the same write as the counts.
 */
#ifndef CMX_COUNT_BOOKMARK_H
#define CMX_COUNT_BOOKMARK_H

#include "base/buffer.h"

#include <stdint.h>

/* A file is known again by so many bytes before the place. */
enum { FINGERPRINT_SIZE = 1024 };

/* A place in one of the files that the log has been. Times are those at which files were last
 * changed, in Unix nanoseconds. */
typedef struct {
    uint64_t inode;
    uint64_t start;        /* of the first line that was not skipped */
    uint64_t offset, line; /* of the next one */
    uint64_t lines_to_skip;
    uint64_t born; /* a copy of this file is newer than that */
    uint32_t fingerprint;
    bool is_named;   /* it stands at the log's path, and so comes last */
    bool is_drained; /* it had no more whole lines */
} LogPlace;

typedef struct {
    Buffer path;    /* absolute */
    uint64_t since; /* a rotated file that is no newer has been dealt with */
    LIST(LogPlace) places;

    /* How its lines are read, which those after the place need not show. */
    bool is_settled, is_table;
    char separator; /* or 0 */
    Buffer heading; /* the header with the titles above it, as whole lines; or empty */
    Buffer keys[2]; /* of the truth and the prediction, if they were chosen by name; or empty */
} Bookmark;

typedef LIST(Bookmark) Bookmarks;

static inline void bookmarks_free(Bookmarks *all) {
    for (size_t i = 0; i < all->count; i++) {
        buffer_free(&all->items[i].path);
        buffer_free(&all->items[i].heading);
        buffer_free(&all->items[i].keys[0]);
        buffer_free(&all->items[i].keys[1]);
        release(all->items[i].places.items);
    }
    release(all->items);
}

#endif
