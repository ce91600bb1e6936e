/* Knows the files of a log again by the bytes before a place in them. */
#ifndef CMX_RUN_FINGERPRINT_H
#define CMX_RUN_FINGERPRINT_H

#include "count/bookmark.h"

#include <sys/stat.h>

typedef struct {
    char bytes[FINGERPRINT_SIZE];
    size_t size;
} Excerpt;

/* The bytes before an offset. False if the file is too short. */
bool excerpt_read(Excerpt *excerpt, int descriptor, uint64_t offset);
uint32_t excerpt_fingerprint(const Excerpt *excerpt);

/* Whether a file has what stood before the place. The first leaves that in `excerpt`. */
bool place_fits(const LogPlace *place, int descriptor, Excerpt *excerpt);
bool place_is_in(const LogPlace *place, int descriptor);

/* Whether the file at a path is one that the bookmark has a place in. */
bool bookmark_fits(const Bookmark *bookmark, const char *path);

/* Whether the bytes before an offset, or before an earlier end, are too many and too varied for
 * another file to have them by chance. */
bool is_telling(int descriptor, uint64_t offset);

bool is_start_of(int copy, int original);
bool ends_within_line(int descriptor);

/* -1 with errno set for any other kind of file. */
int open_regular(const char *path, struct stat *status);

#endif
