#include "run/file.h"

#include "base/message.h"
#include "scan/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <unistd.h>

enum { MOST_LINKS = 40, LONGEST_LINK = 4096 };

void file_fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 &&
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            message_fatal("/dev/null: %s", strerror(errno));
}

size_t file_directory_size(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

const char *file_directory(Buffer *out, const char *path) {
    buffer_printf(out, "%.*s.", (int)file_directory_size(path), path);
    return buffer_string(out);
}

static int descriptor_spelt(const char *path) {
    const Text directory = {path, file_directory_size(path)};
    Text rest = text_of(path + directory.size);
    const Text digits = text_take_digits(&rest);
    if (!text_is(directory, "/dev/fd/") && !text_is(directory, "/proc/self/fd/"))
        return -1;
    return digits.size && !rest.size ? (int)MIN(strtol(digits.bytes, nullptr, 10), INT_MAX) : -1;
}

/* Unlike realpath, this ends at a descriptor, or at a file that is not there yet. */
static bool follow_links(Buffer *path, const char *start) {
    buffer_add_string(path, start);
    for (size_t links = 0; links < MOST_LINKS; links++) {
        char target[LONGEST_LINK];
        const ssize_t size = readlink(buffer_string(path), target, sizeof target);
        if (size <= 0 || descriptor_spelt(path->bytes) >= 0)
            return true;
        path->size = target[0] == '/' ? 0 : file_directory_size(path->bytes);
        buffer_add(path, (Text){target, (size_t)size});
    }
    errno = ELOOP;
    return false;
}

int file_descriptor_named(const char *path) {
    Buffer end = {};
    const int descriptor = follow_links(&end, path) ? descriptor_spelt(end.bytes) : -1;
    buffer_free(&end);
    return descriptor;
}

const char *file_name(const char *path) {
    return file_is_standard(text_of(path)) ? "stdin" : path;
}

struct stat file_status(const char *path) {
    struct stat status;
    if (file_is_standard(text_of(path)) ? fstat(STDIN_FILENO, &status) : stat(path, &status))
        message_fatal("%s: %s", file_name(path), strerror(errno));
    if (S_ISDIR(status.st_mode))
        message_fatal("%s: %s", file_name(path), strerror(EISDIR));
    return status;
}

/* A blocking open would wait for a FIFO's writer, deaf to signals and timers. */
int file_open(const char *path) {
    const int descriptor =
        file_is_standard(text_of(path)) ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0)
        message_fatal("%s: %s", path, strerror(errno));
    return descriptor;
}

void file_close(int descriptor) {
    if (descriptor != STDIN_FILENO)
        close(descriptor);
}

void file_read_whole(const char *path, Buffer *text) {
    BlockReader reader;
    Block block = {};
    reader_init(&reader, file_open(path), 0);
    const Patience patience = {-1, INFINITY};
    reader_peek(&reader, 1, patience, &block);
    reader_begin(&reader, WHOLE_LINES, 0);
    while (!reader.binary && !block.overlong &&
           reader_take(&reader, patience, &block) == READ_READY)
        buffer_add(text, block.text);
    if (reader.error || reader.binary || block.overlong)
        message_fatal("%s: %s", file_name(path),
                      reader.error ? strerror(reader.error) : "not lines of text");
    pad_buffer(text);
    buffer_free(&block.memory);
    reader_free(&reader);
    file_close(reader.descriptor);
}

/* Only root may give a file away. Another group than the old one gets no more than anybody. */
static void copy_permissions(int descriptor, const struct stat *old) {
    const bool keeps_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                             fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    fchmod(descriptor, old->st_mode & (keeps_group ? 0777 : 0707 | (old->st_mode & 07) << 3));
}

/* The new file is in place by now, so a failure must not pass for a save that never happened. */
static void sync_directory(const char *path) {
    Buffer directory = {};
    const int descriptor = open(file_directory(&directory, path), O_RDONLY);
    if (descriptor < 0 || (fsync(descriptor) && errno != EINVAL))
        message_note("%s may not survive a power cut: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    buffer_free(&directory);
}

bool replacement_begin(Replacement *replacement, const char *path, const char *suffix) {
    *replacement = (Replacement){};
    if (!follow_links(&replacement->path, path))
        return false;
    buffer_printf(&replacement->temporary, "%s%s", replacement->path.bytes, suffix);
    const char *const temporary = buffer_string(&replacement->temporary);
    unlink(temporary);

    /* Private counts must never be readable by more people than before, even for a moment. */
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    if (exists)
        copy_permissions(descriptor, &old);
    replacement->file = fdopen(descriptor, "w");
    return replacement->file;
}

bool replacement_commit(Replacement *replacement, bool durable) {
    if (fflush(replacement->file) || ferror(replacement->file) ||
        (durable && fsync(fileno(replacement->file))) ||
        rename(replacement->temporary.bytes, replacement->path.bytes))
        return false;
    replacement->temporary.size = 0;
    if (durable)
        sync_directory(replacement->path.bytes);
    return true;
}

void replacement_end(Replacement *replacement) {
    if (replacement->temporary.size)
        unlink(replacement->temporary.bytes);
    if (replacement->file)
        fclose(replacement->file);
    buffer_free(&replacement->path);
    buffer_free(&replacement->temporary);
}
