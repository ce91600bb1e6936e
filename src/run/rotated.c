#define _DARWIN_C_SOURCE /* for the time of a change in nanoseconds */
#include "run/rotated.h"

#include "run/file.h"

#include <dirent.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { DIGITS_OF_DATE = 8, MOST_LISTINGS = 20 };

uint64_t changed_at(const struct stat *status) {
    return (uint64_t)MAX(status->st_mtim.tv_sec, 0) * 1000000000 +
           (uint64_t)status->st_mtim.tv_nsec;
}

/* With its dot, or empty. */
static Text extension_of(Text name) {
    for (size_t at = name.size; at-- > 1;)
        if (name.bytes[at] == '.')
            return text_after(name, at);
    return text_after(name, name.size);
}

static bool take_prefix(Text *text, Text prefix) {
    const bool has_it = text_has_prefix(*text, prefix);
    *text = text_after(*text, has_it ? prefix.size : 0);
    return has_it;
}

/* A dash and a small number is as likely to name another replica's log. */
static bool is_generation(Text suffix) {
    const bool is_dotted = text_starts_with(suffix, ".");
    size_t digits = 0;
    while (text_take(&suffix, ".-_T:") && suffix.size && is_digit(suffix.bytes[0]))
        digits += text_take_digits(&suffix).size;
    return !suffix.size && digits >= (is_dotted ? 1 : DIGITS_OF_DATE);
}

Kinship kinship_of(Text name, Text log_name) {
    const Text extension = extension_of(log_name);
    const bool is_compressed = text_among(extension_of(name), ".gz .bz2 .xz .zst .lz4 .zip .z");
    name.size -= is_compressed ? extension_of(name).size : 0;
    if (!take_prefix(&name, (Text){log_name.bytes, log_name.size - extension.size}))
        return KIN_NONE;
    if (!take_prefix(&name, extension)) {
        if (!text_equal(extension_of(name), extension))
            return KIN_NONE;
        name.size -= extension.size;
    }
    if (is_generation(name))
        return is_compressed ? KIN_COMPRESSED : KIN_ROTATED;
    return !is_compressed && text_among(name, ".old .bak .prev") ? KIN_SIMILAR : KIN_NONE;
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
    Siblings all = {};
    Buffer path = {};
    DIR *const directory = opendir(file_directory(&path, log));
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        const Kinship kinship = kinship_of(text_of(entry->d_name), log_name);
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
}

bool sibling_is_being_compressed(const Siblings *all, const Sibling *one) {
    Text source = buffer_text(&one->path);
    source.size -= extension_of(source).size;
    for (size_t i = 0; i < all->count; i++)
        if (text_equal(buffer_text(&all->items[i].path), source))
            return true;
    return false;
}
