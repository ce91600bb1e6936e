/* The files of a log: the one at its path, and those beside it that rotation may have made. */
#ifndef CMX_RUN_ROTATED_H
#define CMX_RUN_ROTATED_H

#include "base/buffer.h"

#include <stdint.h>
#include <sys/stat.h>

/* What a file's name says of it. */
typedef enum {
    KIN_NONE,
    KIN_SIMILAR,    /* like log.old, which only its bytes can show to be the log's */
    KIN_ROTATED,    /* like log.1, log-20270106 or app.1.log */
    KIN_COMPRESSED, /* the same, with .gz or the like */
} Kinship;

Kinship kinship_of(Text name, Text log_name);

typedef struct {
    Buffer path;
    Kinship kinship;
    uint64_t inode, size, changed_at;
    int descriptor; /* -1 unless the caller opens it; it is closed with the list */
    bool is_taken;  /* the caller's own */
} Sibling;

typedef LIST(Sibling) Siblings;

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
