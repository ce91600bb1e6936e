/* Meeting: gives each of our records the prediction that the model of --against made for it.
 *
 * The rival is counted as any input is, and a stage at the end of its way leaves each line in a
 * backlog. A stage at the end of ours takes them from there: in step while positions or ids agree,
 * and from the first id that differs through a table of all the rest. Every record passes on
 * whether or not it has met its partner, so that the counts still serve an unpaired comparison.
 * Sets meet once they are folded, and tags before they become spans. */
#ifndef CMX_RECORD_MEETING_H
#define CMX_RECORD_MEETING_H

#include "record/backlog.h"
#include "record/breaks.h"
#include "record/join.h"
#include "record/translation.h"

/* Why the records cannot be paired. */
typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_LENGTH,
    OBSTACLE_TRUTHS,
    OBSTACLE_BREAKS,
    OBSTACLE_IDS,
    OBSTACLE_REPEAT,
    OBSTACLE_FATES,
    OBSTACLE_FIELDS,
    OBSTACLE_GROUPS,
    OBSTACLE_WEIGHTS,
    OBSTACLE_COUNTS,
    OBSTACLE_MEMORY,
    OBSTACLE_SIGNAL,
} Obstacle;

const char *obstacle_message(Obstacle obstacle);

struct Meeting {
    const char *name;
    Vocabulary *vocabulary; /* ours */
    Folding folding;
    bool is_by_id;
    /* Reads on, and calls meeting_receive. False once all of the rival has been received. */
    bool (*read_more)(void *context);
    void *context;

    /* The rival's side, which another thread may be at while we are at the rest. */
    Backlog incoming;
    bool is_unheard; /* nothing more is wanted */
    Breaks rival_breaks;

    Backlog backlog;
    Translation labels, groups;
    Breaks breaks;
    unsigned shape; /* of every record so far, or 0 */
    WaitingTable table;
    size_t expected; /* records of the rival that are yet to come, roughly; or 0 */
    bool is_tabled;
    uint8_t listed; /* the fields that are lists there */
    size_t waiting;
    Obstacle obstacle; /* the first */
    bool is_over;      /* there is no point even in looking for ids with two truths */
};

/* It starts zeroed, but for the fields above `incoming` and the limit of its table. */
void meeting_free(Meeting *meeting);

/* Takes over what is incoming, while the rival's reading rests. */
void meeting_receive(Meeting *meeting, const Vocabulary *theirs);

void meeting_give_up(Meeting *meeting, Obstacle obstacle);

/* Once our records have ended, checks that the rival's have. Both may then start afresh. */
void meeting_finish(Meeting *meeting);

#endif
