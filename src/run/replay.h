/* Replay: a file that may have to be read more than once, even if it is a pipe. */
#ifndef CMX_RUN_REPLAY_H
#define CMX_RUN_REPLAY_H

/* Those who may be reading it at the same time. */
typedef enum { SEAT_OURS, SEAT_RIVAL, SEAT_COUNT } ReplaySeat;

/* It starts zeroed, but for its path. */
typedef struct {
    const char *path;
    bool is_copied;
    int copies[SEAT_COUNT]; /* descriptors of one temporary file, which has no name */
} Replay;

/* Unless it is a regular file with a name, reads it to its end into $TMPDIR, or exits. Without
 * this it may be opened only once. */
void replay_keep(Replay *replay);

/* A descriptor at its start, for file_close. */
int replay_open(Replay *replay, ReplaySeat seat);
void replay_free(Replay *replay);

#endif
