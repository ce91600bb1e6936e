/* Files by name: opening inputs, telling files apart, and replacing one atomically. */
#ifndef CMX_RUN_FILE_H
#define CMX_RUN_FILE_H

#include "base/buffer.h"

#include <sys/stat.h>

/* Puts a file that fails when used in the place of each closed standard descriptor, or else the
 * next file to be opened would take its number, and be sent messages. */
void file_fill_standard_descriptors(void);

/* The descriptor that a path such as /dev/stderr or /dev/fd/3 stands for, or -1. */
int file_descriptor_named(const char *path);

/* Of the part of a path up to its last slash. */
size_t file_directory_size(const char *path);

/* Adds a name for the directory that the path is in. */
const char *file_directory(Buffer *out, const char *path);

static inline bool file_is_standard(Text path) {
    return text_is(path, "-");
}

/* In these, "-" is standard input, and a failure ends the program. */
const char *file_name(const char *path);
struct stat file_status(const char *path);
int file_open(const char *path);
void file_close(int descriptor);

/* Leaves whole lines, followed by PADDING. */
void file_read_whole(const char *path, Buffer *text);

static inline bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* A new file that takes another's place only once it is complete. It keeps the mode, and the owner
 * and the group if it may. */
typedef struct {
    Buffer path; /* with links followed, so that they stay links */
    Buffer temporary;
    FILE *file;
} Replacement;

/* The temporary file is the path and `suffix`. These return false with errno set. */
bool replacement_begin(Replacement *replacement, const char *path, const char *suffix);
bool replacement_commit(Replacement *replacement, bool durable);

/* Closes the file unless the caller took it, and removes it unless it was committed. */
void replacement_end(Replacement *replacement);

#endif
