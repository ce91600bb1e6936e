#include "run/replay.h"

#include "base/message.h"
#include "run/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { PIECE_SIZE = 1 << 16 };

[[noreturn]] static void refuse(const Replay *replay) {
    message_fatal("%s: cannot keep a copy in $TMPDIR to read it again: %s; give a regular file",
                  file_name(replay->path), strerror(errno));
}

static void copy(const Replay *replay, int from, int to) {
    char piece[PIECE_SIZE];
    for (ssize_t got = -1; got;) {
        poll(&(struct pollfd){.fd = from, .events = POLLIN}, 1, -1);
        got = read(from, piece, sizeof piece);
        if (got < 0 && errno != EAGAIN && errno != EINTR)
            message_fatal("%s: %s", file_name(replay->path), strerror(errno));
        for (ssize_t at = 0, put; at < got; at += put)
            if ((put = write(to, piece + at, (size_t)(got - at))) < 0)
                refuse(replay);
    }
}

void replay_keep(Replay *replay) {
    const char *const path = replay->path;
    if (!path || replay->is_copied ||
        (!file_is_standard(text_of(path)) && file_descriptor_named(path) < 0 &&
         S_ISREG(file_status(path).st_mode)))
        return;
    const int original = file_open(path);
    const char *const directory = getenv("TMPDIR");
    Buffer name = {};
    buffer_printf(&name, "%s/cmx-XXXXXX", directory && *directory ? directory : "/tmp");
    if ((replay->copies[SEAT_OURS] = mkstemp(name.bytes)) < 0)
        refuse(replay);
    replay->copies[SEAT_RIVAL] = open(name.bytes, O_RDONLY);
    if (unlink(name.bytes) || replay->copies[SEAT_RIVAL] < 0)
        refuse(replay);
    buffer_free(&name);
    copy(replay, original, replay->copies[SEAT_OURS]);
    file_close(original);
    replay->is_copied = true;
}

int replay_open(Replay *replay, ReplaySeat seat) {
    if (!replay->is_copied)
        return file_open(replay->path);
    const int descriptor = dup(replay->copies[seat]);
    if (descriptor < 0 || lseek(descriptor, 0, SEEK_SET))
        refuse(replay);
    return descriptor;
}

void replay_free(Replay *replay) {
    for (ReplaySeat seat = SEAT_OURS; replay->is_copied && seat < SEAT_COUNT; seat++)
        close(replay->copies[seat]);
}
