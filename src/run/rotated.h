/* The files of a log: the one at its path, and those beside it that rotation may have made. */
#ifndef CMX_RUN_ROTATED_H
#define CMX_RUN_ROTATED_H

#include "base/buffer.h"
#include "run/log_names.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    Buffer path;
    Kinship kinship;
    uint64_t inode, size, changed_at;
    int descriptor; /* -1 unless the caller opens it; it is closed with the list */
    bool is_taken;  /* the caller's own */
} Sibling;

typedef struct {
    Sibling *items;
    size_t count, capacity;
    size_t directory_size; /* in each path */
    Buffer log_name;       /* with links followed */
} Siblings;

static inline Text sibling_name(const Siblings *all, const Sibling *one) {
    return text_after(buffer_text(&one->path), all->directory_size);
}

static inline bool sibling_is_compressed(const Sibling *one) {
    return name_uncompressed(buffer_text(&one->path)).size < one->path.size;
}

/* Says whether a file of another name is wanted too. */
typedef bool InodeTest(const void *context, uint64_t inode);

/* The files that are kin to the log, or wanted, with the oldest first. The log is not among them.
 */
Siblings siblings_list(const char *path, InodeTest *is_wanted, const void *context);
void siblings_free(Siblings *all);

/* Whether the file that it is being made from is still there. */
bool sibling_is_being_compressed(const Siblings *all, const Sibling *one);

/* In Unix nanoseconds. */
uint64_t changed_at(const struct stat *status);

#endif
