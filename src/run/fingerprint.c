#include "run/fingerprint.h"

#include "count/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { SHORTEST_TELLING = 128 };

bool excerpt_read(Excerpt *excerpt, int descriptor, uint64_t offset) {
    excerpt->size = (size_t)MIN(offset, FINGERPRINT_SIZE);
    return pread(descriptor, excerpt->bytes, excerpt->size, (off_t)(offset - excerpt->size)) ==
           (ssize_t)excerpt->size;
}

uint32_t excerpt_fingerprint(const Excerpt *excerpt) {
    return excerpt->size ? saved_checksum((Text){excerpt->bytes, excerpt->size}) : 0;
}

bool place_fits(const LogPlace *place, int descriptor, Excerpt *excerpt) {
    return excerpt_read(excerpt, descriptor, place->offset) &&
           excerpt_fingerprint(excerpt) == place->fingerprint;
}

bool place_is_in(const LogPlace *place, int descriptor) {
    Excerpt excerpt;
    return place_fits(place, descriptor, &excerpt);
}

/* A FIFO of such a name must not hold the run up. */
int open_regular(const char *path, struct stat *status) {
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0 || (!fstat(descriptor, status) && S_ISREG(status->st_mode)))
        return descriptor;
    close(descriptor);
    errno = ESPIPE;
    return -1;
}

bool bookmark_fits(const Bookmark *bookmark, const char *path) {
    struct stat status;
    const int descriptor = open_regular(path, &status);
    bool any = false;
    for (size_t i = 0; descriptor >= 0 && i < bookmark->places.count; i++) {
        const LogPlace *const place = &bookmark->places.items[i];
        any |= place->offset && place_is_in(place, descriptor) &&
               (place->inode == status.st_ino || is_telling(descriptor, place->offset));
    }
    if (descriptor >= 0)
        close(descriptor);
    return any;
}

static uint64_t size_of(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) ? 0 : (uint64_t)status.st_size;
}

bool ends_within_line(int descriptor) {
    Excerpt end;
    return excerpt_read(&end, descriptor, size_of(descriptor)) && end.size &&
           end.bytes[end.size - 1] != '\n';
}

bool is_telling(int descriptor, uint64_t offset) {
    Excerpt excerpt;
    if (!excerpt_read(&excerpt, descriptor, MIN(offset, size_of(descriptor))) ||
        excerpt.size < SHORTEST_TELLING)
        return false;
    const size_t size = excerpt.size / 3, last = excerpt.size - size;
    for (size_t at = 0; at < last; at++)
        if (memcmp(excerpt.bytes + at, excerpt.bytes + last, size) == 0)
            return false;
    return true;
}

bool is_start_of(int copy, int original) {
    const uint64_t size = size_of(copy);
    Excerpt ours, theirs;
    return excerpt_read(&ours, copy, size) && excerpt_read(&theirs, original, size) &&
           memcmp(ours.bytes, theirs.bytes, ours.size) == 0;
}
