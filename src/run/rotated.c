#define _DARWIN_C_SOURCE /* for the time of a change in nanoseconds */
#include "run/rotated.h"

#include "run/file.h"

#include <dirent.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MOST_LISTINGS = 20 };

uint64_t changed_at(const struct stat *status) {
    return (uint64_t)MAX(status->st_mtim.tv_sec, 0) * 1000000000 +
           (uint64_t)status->st_mtim.tv_nsec;
}

/* Clocks are coarse, and log.2 is older than log.1. */
static int by_age(const void *a, const void *b) {
    const Sibling *const x = a, *const y = b;
    return x->changed_at != y->changed_at
               ? (x->changed_at > y->changed_at) - (x->changed_at < y->changed_at)
               : text_compare_naturally(buffer_text(&y->path), buffer_text(&x->path));
}

static Siblings list_once(const char *log, InodeTest *is_wanted, const void *context) {
    const size_t directory_size = file_directory_size(log);
    const Text log_name = text_of(log + directory_size);
    Siblings all = {.directory_size = directory_size};
    buffer_add(&all.log_name, log_name);
    Buffer path = {};
    DIR *const directory = opendir(file_directory(&path, log));
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        const Kinship kinship = name_kinship(text_of(entry->d_name), log_name);
        if (text_is(log_name, entry->d_name) || (!kinship && !is_wanted(context, entry->d_ino)))
            continue;
        struct stat status;
        path.size = directory_size;
        buffer_add_string(&path, entry->d_name);
        if (lstat(buffer_string(&path), &status) || !S_ISREG(status.st_mode))
            continue;
        Sibling one = {{}, kinship, status.st_ino, (uint64_t)status.st_size, changed_at(&status),
                       -1};
        buffer_add(&one.path, buffer_text(&path));
        buffer_string(&one.path);
        APPEND(all) = one;
    }
    if (directory)
        closedir(directory);
    buffer_free(&path);
    return all;
}

static bool are_same(const Siblings *a, const Siblings *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->items[i].inode == b->items[i].inode &&
               text_equal(buffer_text(&a->items[i].path), buffer_text(&b->items[i].path));
    return same;
}

/* A rotation renames one file after another, and a listing in its midst can miss any of them. */
Siblings siblings_list(const char *path, InodeTest *is_wanted, const void *context) {
    char *const real = realpath(path, nullptr);
    Siblings all = list_once(real ? real : path, is_wanted, context);
    bool is_steady = false;
    for (size_t i = 1; !is_steady && i < MOST_LISTINGS; i++) {
        Siblings again = list_once(real ? real : path, is_wanted, context);
        is_steady = are_same(&all, &again);
        siblings_free(&all);
        all = again;
    }
    free(real);
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_age);
    return all;
}

void siblings_free(Siblings *all) {
    for (size_t i = 0; i < all->count; i++) {
        buffer_free(&all->items[i].path);
        if (all->items[i].descriptor >= 0)
            close(all->items[i].descriptor);
    }
    release(all->items);
    buffer_free(&all->log_name);
}

bool sibling_is_being_compressed(const Siblings *all, const Sibling *one) {
    const Text source = name_uncompressed(buffer_text(&one->path));
    for (size_t i = 0; i < all->count; i++)
        if (text_equal(buffer_text(&all->items[i].path), source))
            return true;
    return false;
}
