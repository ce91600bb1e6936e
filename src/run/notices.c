#include "run/notices.h"

#include "base/message.h"
#include "format/line_writer.h"

enum { EVENT_REPORTS = 60, MOST_NOTICES = 64, MOST_LINES_EACH = 2, GAP = 2 };

void notices_free(Notices *notices) {
    for (size_t i = 0; i < notices->count; i++)
        buffer_free(&notices->items[i].words);
    release(notices->items);
}

void notices_begin(Notices *notices, bool has_new_records) {
    for (size_t i = 0; i < notices->count; i++) {
        Notice *const notice = &notices->items[i];
        if (notice->reports_left && has_new_records)
            notice->reports_left--;
        notice->is_stale = !notice->reports_left;
    }
}

/* By kind, and within one the newest first. It keeps the order of those that tie. */
static void sort(Notices *notices) {
    Notice *const items = notices->items;
    for (size_t i = 1; i < notices->count; i++) {
        const Notice next = items[i];
        size_t at = i;
        for (; at && (items[at - 1].kind == next.kind ? items[at - 1].since < next.since
                                                      : items[at - 1].kind > next.kind);
             at--)
            items[at] = items[at - 1];
        items[at] = next;
    }
}

void notices_end(Notices *notices) {
    sort(notices);
    size_t kept = 0;
    for (size_t i = 0; i < notices->count; i++)
        if (notices->items[i].is_stale || kept == MOST_NOTICES)
            buffer_free(&notices->items[i].words);
        else
            notices->items[kept++] = notices->items[i];
    notices->count = kept;
}

static Notice *post(Notices *notices, NoticeKind kind, const void *topic, Text words, time_t now) {
    size_t at = 0;
    while (at < notices->count &&
           (notices->items[at].topic != topic ||
            (!topic && !text_equal(buffer_text(&notices->items[at].words), words))))
        at++;
    if (at == notices->count)
        APPEND(*notices) = (Notice){kind, topic, now};
    Notice *const notice = &notices->items[at];
    *notice =
        (Notice){kind, topic, notice->kind == kind ? notice->since : now, .words = notice->words};
    notice->words.size = 0;
    buffer_add(&notice->words, words);
    return notice;
}

void notices_post_state(Notices *notices, NoticeKind kind, const void *topic, Text words) {
    post(notices, kind, topic, words, time(nullptr));
}

void notices_post_event(Notices *notices, NoticeKind kind, const void *topic, Text words) {
    post(notices, kind, topic, words, time(nullptr))->reports_left = EVENT_REPORTS;
}

void notices_withdraw(Notices *notices, NoticeKind kind, const void *topic) {
    for (size_t i = 0; i < notices->count; i++)
        notices->items[i].is_stale |=
            notices->items[i].kind == kind && notices->items[i].topic == topic;
}

static Notice *post_message(Notices *notices, const Message *message) {
    Notice *const notice = post(notices, message->is_error ? NOTICE_TROUBLE : NOTICE_NOTE, nullptr,
                                text_of(message->words), message->at);
    notice->since = message->at;
    return notice;
}

void notices_post_messages(Notices *notices) {
    Message message;
    while (message_take(&message))
        post_message(notices, &message)->reports_left = EVENT_REPORTS;
    for (size_t i = 0; message_standing(i, &message); i++)
        post_message(notices, &message);
}

Date notices_date(time_t when) {
    const time_t now = time(nullptr);
    struct tm then = {}, today = {};
    localtime_r(&when, &then);
    localtime_r(&now, &today);
    Date date = {""};
    if (then.tm_yday == today.tm_yday && then.tm_year == today.tm_year)
        strftime(date.string, sizeof date.string, "%H:%M:%S", &then);
    else
        strftime(date.string, sizeof date.string, "%Y-%m-%d %H:%M:%S", &then);
    return date;
}

/* Returns how many lines it took. */
static size_t add_notice(LineWriter *writer, const Notice *notice, size_t most_lines) {
    const Date since = notices_date(notice->since);
    if (notice->kind <= NOTICE_TROUBLE)
        line_look(writer, LOOK_ORANGE);
    buffer_add_string(writer->out, since.string);
    line_look(writer, LOOK_PLAIN);
    writer->blanks = GAP;
    return line_wrap(writer, buffer_text(&notice->words), strlen(since.string) + GAP, most_lines);
}

void notices_write(Buffer *out, const Notices *notices, const Style *style, size_t room) {
    LineWriter writer = {.out = out, .style = style};
    for (size_t i = 0; i < notices->count && room; i++) {
        const size_t later = notices->count - i - 1;
        if (room == 1 && later && i) {
            buffer_printf(out, "(%zu more messages)\n", later + 1);
            return;
        }
        room -= add_notice(&writer, &notices->items[i],
                           room > later ? MIN(room - later, MOST_LINES_EACH) : 1);
    }
}

void notices_write_events(Buffer *out, const Notices *notices, const Style *style) {
    LineWriter writer = {.out = out, .style = style};
    for (size_t i = 0; i < notices->count; i++)
        if (notices->items[i].reports_left)
            add_notice(&writer, &notices->items[i], SIZE_MAX);
}
