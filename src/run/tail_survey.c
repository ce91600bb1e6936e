/* Finds the parts of a followed log after rotations, however many went by. */
#include "base/clock.h"
#include "base/message.h"
#include "run/rotated.h"
#include "run/tail_steps.h"

#include <errno.h>
#include <unistd.h>

LogPart *tail_named_part(const Tail *tail) {
    LogPart *const last = tail->parts.count ? &tail->parts.items[tail->parts.count - 1] : nullptr;
    return last && last->place.is_named ? last : nullptr;
}

typedef struct {
    Tail *tail;
    int named; /* the file at the path, or -1 */
    struct stat status;
    bool is_same_file; /* as was there before, so any rotation was by copying */
    LogPart *stays;    /* the part that goes on in that file, or null */
    Siblings siblings;
    LIST(LogPart) found;
    const Sibling *anchor; /* the latest that is a part, or null */
    bool is_torn;          /* the last that was found is a copy that ends within a line */
    bool has_copy, has_lost_lines, has_changed;
} Search;

static bool is_of_a_part(const void *context, uint64_t inode) {
    const Tail *const tail = context;
    for (size_t i = 0; i < tail->parts.count; i++)
        if (tail->parts.items[i].place.inode == inode)
            return true;
    return false;
}

/* `error` is that of opening the log, or 0. A log is gone for a moment at each rotation, so
 * only the first look says that it is not there. */
static void say_absence(Tail *tail, int error) {
    const int was = tail->open_error;
    tail->open_error = error;
    if (error == was)
        return;
    if (was == ENOENT || !tail->has_looked)
        message_while(error == ENOENT, STANDING_NOTE, "%s is not there yet; waiting for it",
                      tail->path);
    const int errors[] = {was, error};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (errors[i] && errors[i] != ENOENT)
            message_while(errors[i] == error, STANDING_ERROR, "%s: %s; trying again", tail->path,
                          strerror(errors[i]));
}

static void open_named(Search *search) {
    Tail *const tail = search->tail;
    search->named = open_regular(tail->path, &search->status);
    say_absence(tail, search->named < 0 ? errno : 0);
    tail->has_looked = true;
    for (size_t i = 0; search->named >= 0 && i < tail->parts.count; i++) {
        LogPart *const part = &tail->parts.items[i];
        if (part->place.inode != search->status.st_ino)
            continue;
        search->is_same_file |= part->place.is_named;
        if (place_is_in(&part->place, search->named))
            search->stays = part;
    }
}

/* The sibling may have been renamed since it was listed, and then the survey is to start again. */
static int open_sibling(const Sibling *sibling, bool *is_stale) {
    struct stat status;
    const int descriptor = open_regular(sibling->path.bytes, &status);
    *is_stale |= descriptor < 0 ? errno == ENOENT : status.st_ino != sibling->inode;
    return descriptor;
}

/* Then it is a backup, or a copy whose rotation is not over. */
static bool is_start_of_log(const Search *search, int copy) {
    return search->is_same_file && is_start_of(copy, search->named);
}

/* The rest of a line that a copy cut off would pass for a line of its own. */
static void add_found(Search *search, LogPart part, bool is_copy) {
    if (search->is_torn && !part.place.offset) {
        message_error("%s: rotation cut a line in two, so it is not counted", search->tail->path);
        part.place.lines_to_skip = 1;
    }
    search->has_copy |= is_copy;
    search->is_torn = is_copy && ends_within_line(part.descriptor);
    part.said_unfinished |= search->is_torn;
    APPEND(search->found) = part;
}

static void move_part(Search *search, LogPart *part, int descriptor, uint64_t inode) {
    if (part->descriptor >= 0)
        close(part->descriptor);
    part->descriptor = descriptor;
    part->place.inode = inode;
    part->place.is_drained = false;
    part->searched = 0;
    part->read_at = clock_now();
    search->has_changed = true;
}

static void take_sibling(Search *search, LogPart *part, size_t number) {
    Sibling *const sibling = &search->siblings.items[number];
    const bool is_copy = search->is_same_file && sibling->inode != part->place.inode;
    sibling->is_taken = true;
    search->anchor = sibling;
    search->tail->since = MAX(search->tail->since, sibling->changed_at);
    move_part(search, part, dup(sibling->descriptor), sibling->inode);
    part->place.is_named = false;
    add_found(search, *part, is_copy);
}

/* An inode may have gone to another file since, which an empty fingerprint would not show. */
static bool is_itself(const Sibling *sibling, const LogPlace *place) {
    return sibling->inode == place->inode && (place->offset || sibling->kinship);
}

static bool is_telling_copy(const Sibling *sibling, const LogPlace *place) {
    return sibling->changed_at > place->born && is_telling(sibling->descriptor, place->offset);
}

static bool may_be_copy(const Sibling *sibling, const LogPlace *place) {
    return (place->is_named && place->offset && sibling->changed_at > place->born) ||
           is_telling_copy(sibling, place);
}

static bool take_first(Search *search, LogPart *part,
                       bool (*suits)(const Sibling *sibling, const LogPlace *place)) {
    for (size_t i = 0; i < search->siblings.count; i++) {
        const Sibling *const sibling = &search->siblings.items[i];
        if (!sibling->is_taken && suits(sibling, &part->place) &&
            place_is_in(&part->place, sibling->descriptor) &&
            !(part == search->stays && is_start_of_log(search, sibling->descriptor))) {
            take_sibling(search, part, i);
            return true;
        }
    }
    return false;
}

/* Whether the part was rotated into a file that has nothing more than was read of it: a copy that
 * was made before its last lines, or the file itself, compressed. */
static bool has_spent_copy(const Search *search, const LogPlace *place, uint64_t since) {
    for (size_t i = 0; i < search->siblings.count; i++) {
        const Sibling *const sibling = &search->siblings.items[i];
        if (sibling->kinship >= KIN_SIMILAR && sibling->changed_at > place->born &&
            sibling->changed_at <= since &&
            (place->is_drained ||
             (!sibling_is_compressed(sibling) && sibling->size < place->offset)))
            return true;
    }
    return false;
}

/* An editor, rsync or a restored disk puts the same bytes at the path under another inode. */
static bool take_replacement(Search *search, LogPart *part) {
    if (search->stays || !part->place.is_named || !place_is_in(&part->place, search->named) ||
        !is_telling(search->named, part->place.offset))
        return false;
    move_part(search, part, dup(search->named), search->status.st_ino);
    search->stays = part;
    return true;
}

static bool is_deleted(int descriptor) {
    struct stat status;
    return !fstat(descriptor, &status) && !status.st_nlink;
}

static void keep_open_part(Search *search, LogPart *part) {
    struct stat status;
    if (!fstat(part->descriptor, &status))
        search->tail->since = MAX(search->tail->since, changed_at(&status));
    for (size_t i = 0; i < search->siblings.count; i++)
        if (search->siblings.items[i].inode == part->place.inode) {
            search->siblings.items[i].is_taken = true;
            search->anchor = &search->siblings.items[i];
        }
    if (part->place.is_named) {
        search->has_changed = true;
        part->read_at = clock_now();
        part->place.is_named = part->place.is_drained = false;
    }
    add_found(search, *part, false);
}

static void find_part(Search *search, LogPart *part, uint64_t since) {
    if (part == search->stays) {
        if (take_first(search, part, may_be_copy))
            search->stays = nullptr;
    } else if (part->descriptor >= 0 && place_is_in(&part->place, part->descriptor) &&
               !(search->is_same_file && part->place.is_named)) {
        if (!is_deleted(part->descriptor) ||
            !(take_first(search, part, is_telling_copy) || take_replacement(search, part)))
            keep_open_part(search, part);
    } else if (!take_first(search, part, is_itself) && !take_first(search, part, may_be_copy) &&
               !take_replacement(search, part)) {
        const bool is_spent = part->place.is_named && has_spent_copy(search, &part->place, since);
        search->has_copy |= is_spent && search->is_same_file;
        search->has_lost_lines |= !is_spent && (part->place.is_named || !part->place.is_drained);
        move_part(search, part, -1, 0);
    }
}

static LogPart new_part(const Search *search, bool is_refilled) {
    return (LogPart){{.line = 1,
                      .lines_to_skip = is_refilled ? 0 : search->tail->skipped_lines,
                      .born = search->tail->since},
                     -1};
}

static bool is_copy_of_a_part(const Search *search, const Sibling *sibling) {
    bool is_copy = false;
    for (size_t i = 0; i < search->found.count; i++)
        is_copy |= is_start_of(sibling->descriptor, search->found.items[i].descriptor);
    return is_copy && is_telling(sibling->descriptor, UINT64_MAX);
}

/* Whether rotation gives older files higher numbers. */
static bool renumbers(const Siblings *all, const Sibling *anchor) {
    const Text log = buffer_text(&all->log_name), name = sibling_name(all, anchor);
    bool does = name_is_first(name, log);
    for (const Sibling *newer = anchor + 1; newer < all->items + all->count; newer++)
        does |= name_step(sibling_name(all, newer), name, log) == -1;
    return does;
}

/* Where a part went shows how this log's files are named. Failing that, the usual names will do. */
static bool is_next_in_series(const Search *search, const Sibling *sibling) {
    const Siblings *const all = &search->siblings;
    const Text log = buffer_text(&all->log_name);
    const Text last = search->anchor ? sibling_name(all, search->anchor) : text_of("");
    if (!search->anchor || !names_are_a_series(last, last, log))
        return sibling->kinship == KIN_ROTATED && !is_copy_of_a_part(search, sibling);
    const double step = name_step(sibling_name(all, sibling), last, log);
    return step <= 1 || (step > 1 && !renumbers(all, search->anchor));
}

/* Takes the files that were the log for a while in which nobody looked. */
static void find_unseen(Search *search, uint64_t since, uint64_t since_parts) {
    Tail *const tail = search->tail;
    const bool has_rotated = !search->stays || !search->stays->place.offset;
    for (size_t i = 0; has_rotated && i < search->siblings.count; i++) {
        const Sibling *const sibling = &search->siblings.items[i];
        const bool is_newest = i + 1 == search->siblings.count;
        if (sibling->is_taken || sibling->changed_at <= since ||
            (sibling_is_compressed(sibling) &&
             (sibling->changed_at <= since_parts ||
              sibling_is_being_compressed(&search->siblings, sibling))) ||
            ((is_newest || search->stays) && is_start_of_log(search, sibling->descriptor)))
            continue;
        if (!is_next_in_series(search, sibling)) {
            if (search->has_changed && sibling->kinship >= KIN_SIMILAR)
                message_error("%s is not read: it is new, but seems to be a copy or another log, "
                              "and no rotation of %s",
                              sibling->path.bytes, tail->path);
        } else if (sibling->descriptor < 0) {
            search->has_lost_lines = true;
            search->anchor = sibling;
            tail->since = MAX(tail->since, sibling->changed_at);
        } else {
            LogPart part = new_part(search, search->is_same_file && search->found.count);
            take_sibling(search, &part, i);
        }
    }
}

static void add_named(Search *search) {
    LogPart part = search->stays ? *search->stays : new_part(search, search->has_copy);
    if (part.descriptor < 0 || !part.place.is_named)
        move_part(search, &part, dup(search->named), search->status.st_ino);
    if (!part.place.offset)
        part.place.born = search->tail->since;
    part.place.is_named = true;
    add_found(search, part, false);
}

/* Closing a file gives up any lock on it, so one that may be the state is not even opened. */
static bool may_be_of_log(const Search *search, const Sibling *sibling) {
    const Siblings *const all = &search->siblings;
    bool may = sibling->kinship >= KIN_SIMILAR;
    for (const Sibling *other = all->items; !may && other < all->items + all->count; other++)
        may = is_of_a_part(search->tail, other->inode) &&
              names_are_a_series(sibling_name(all, sibling), sibling_name(all, other),
                                 buffer_text(&all->log_name));
    return may;
}

/* Opens those that could be parts. False if one was renamed meanwhile. */
static bool open_siblings(Search *search) {
    const Tail *const tail = search->tail;
    uint64_t oldest = tail->since;
    for (size_t i = 0; i < tail->parts.count; i++)
        oldest = MIN(oldest, tail->parts.items[i].place.born);
    bool is_stale = false;
    for (size_t i = 0; i < search->siblings.count; i++) {
        Sibling *const sibling = &search->siblings.items[i];
        sibling->is_taken = search->named >= 0 && sibling->inode == search->status.st_ino;
        if (!sibling_is_compressed(sibling) &&
            (is_of_a_part(tail, sibling->inode) ||
             (sibling->changed_at > oldest && may_be_of_log(search, sibling))))
            sibling->descriptor = open_sibling(sibling, &is_stale);
    }
    return !is_stale;
}

static void look_around(Search *search, Tail *tail) {
    for (bool is_sound = false; !is_sound;) {
        /* The log comes first: once it has been truncated, its copy is whole and will be listed. */
        *search = (Search){tail};
        open_named(search);
        search->siblings = siblings_list(tail->path, is_of_a_part, tail);
        is_sound = open_siblings(search);
        if (!is_sound) {
            siblings_free(&search->siblings);
            if (search->named >= 0)
                close(search->named);
        }
    }
}

bool tail_survey(Tail *tail) {
    Search search;
    look_around(&search, tail);
    if (!tail->since) { /* what was rotated before the first look is not the log's any more */
        tail->since = 1;
        for (size_t i = 0; i < search.siblings.count; i++)
            if (search.siblings.items[i].kinship >= KIN_SIMILAR)
                tail->since = MAX(tail->since, search.siblings.items[i].changed_at);
    }
    const uint64_t since = tail->since;
    for (size_t i = 0; i < tail->parts.count; i++)
        find_part(&search, &tail->parts.items[i], since);
    find_unseen(&search, since, tail->since);
    if (search.named >= 0) {
        add_named(&search);
        close(search.named);
    }
    siblings_free(&search.siblings);
    release(tail->parts.items);
    tail->parts.items = search.found.items;
    tail->parts.count = search.found.count;
    tail->parts.capacity = search.found.capacity;
    if (search.has_lost_lines)
        message_error(
            "%s: cannot find the rest of a rotated file, so any lines that came last in it are not "
            "counted; rotation must leave the old file, or a copy, beside the log and uncompressed",
            tail->path);
    tail->has_moved |= search.has_changed;
    return search.has_changed;
}
