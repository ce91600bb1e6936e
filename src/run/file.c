#include "run/file.h"

#include "base/message.h"
#include "scan/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

static bool is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *file_name(const char *path) {
    return is_standard(path) ? "stdin" : path;
}

struct stat file_status(const char *path) {
    struct stat status;
    if (is_standard(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status))
        message_fatal("%s: %s", file_name(path), strerror(errno));
    if (S_ISDIR(status.st_mode))
        message_fatal("%s: %s", file_name(path), strerror(EISDIR));
    return status;
}

/* A blocking open would wait for a FIFO's writer, deaf to signals and timers. */
int file_open(const char *path) {
    const int descriptor = is_standard(path) ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK);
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
    Block block = {0};
    reader_init(&reader, file_open(path), 0);
    const Patience patience = {-1, INFINITY};
    reader_peek(&reader, 1, patience, &block);
    reader_begin(&reader, (Dialect){SYNTAX_LINES, '\n'}, 0);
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

bool replacement_begin(Replacement *replacement, const char *path, const char *suffix) {
    *replacement = (Replacement){.path = realpath(path, NULL)};
    if (!replacement->path && !(replacement->path = strdup(path)))
        return false;
    buffer_printf(&replacement->temporary, "%s%s", replacement->path, suffix);
    const char *const temporary = buffer_string(&replacement->temporary);
    unlink(temporary);

    /* Private counts must never be readable by more people than before, even for a moment. */
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    replacement->file = fdopen(descriptor, "w");
    return replacement->file;
}

bool replacement_commit(Replacement *replacement, bool durable) {
    if (fflush(replacement->file) || ferror(replacement->file) ||
        (durable && fsync(fileno(replacement->file))) ||
        rename(replacement->temporary.bytes, replacement->path))
        return false;
    replacement->temporary.size = 0;
    return true;
}

void replacement_end(Replacement *replacement) {
    if (replacement->temporary.size)
        unlink(replacement->temporary.bytes);
    if (replacement->file)
        fclose(replacement->file);
    free(replacement->path);
    buffer_free(&replacement->temporary);
}
