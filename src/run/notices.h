/* Notices: the messages on a live screen, each dated from when it first held. One that is about a
 * state of affairs is posted at each report, and goes once it is not. One that is about an event
 * goes after some reports have brought new records. Zeroed ones are ready. */
#ifndef CMX_RUN_NOTICES_H
#define CMX_RUN_NOTICES_H

#include "format/format.h"

/* The most urgent first. */
typedef enum { NOTICE_FAILURE, NOTICE_TROUBLE, NOTICE_RECOVERY, NOTICE_NOTE } NoticeKind;

typedef struct {
    NoticeKind kind;
    const void *topic; /* a notice replaces the last on its topic; if null, one of the same words */
    time_t since;
    unsigned reports_left; /* for an event; else 0 */
    bool is_stale;         /* it has not been posted for this report */
    Buffer words;
} Notice;

typedef LIST(Notice) Notices;

void notices_free(Notices *notices);

/* The posts for a report come between these. */
void notices_begin(Notices *notices, bool has_new_records);
void notices_end(Notices *notices);

void notices_post_state(Notices *notices, NoticeKind kind, const void *topic, Text words);
void notices_post_event(Notices *notices, NoticeKind kind, const void *topic, Text words);
void notices_withdraw(Notices *notices, NoticeKind kind, const void *topic);

/* Posts as events what was said on standard error since the last call, and as states the
 * messages that stand. */
void notices_post_messages(Notices *notices);

/* In at most `room` lines. */
void notices_write(Buffer *out, const Notices *notices, const Style *style, size_t room);

/* All of the events, whole. */
void notices_write_events(Buffer *out, const Notices *notices, const Style *style);

/* The local time of day, after the date unless that is today. */
typedef struct {
    char string[32];
} Date;
Date notices_date(time_t when);

#endif
