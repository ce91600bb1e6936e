#include "count/saved_resume.h"

#include "base/clock.h"
#include "base/number.h"

#include <math.h>

/* The fields of a half, in the order in which they are packed: lists, single labels, numbers. */
static const struct {
    const char *name;
    uint8_t bit;
    enum { HOLDS_LIST, HOLDS_LABEL, HOLDS_NUMBER, HOLDS_NUMBERS } holds;
} HALF_FIELDS[] = {
    {"truths", PARTIAL_TRUTH, HOLDS_LIST},     {"preds", PARTIAL_PRED, HOLDS_LIST},
    {"rivals", PARTIAL_VERSUS, HOLDS_LIST},    {"truth", PARTIAL_TRUTH, HOLDS_LABEL},
    {"pred", PARTIAL_PRED, HOLDS_LABEL},       {"group", PARTIAL_GROUP, HOLDS_LABEL},
    {"rival", PARTIAL_VERSUS, HOLDS_LABEL},    {"weight", PARTIAL_WEIGHT, HOLDS_NUMBER},
    {"scores", PARTIAL_SCORES, HOLDS_NUMBERS},
};

static const char *const SIDES[] = {[SIDE_TRUTH] = "t", [SIDE_PREDICTION] = "p"};

static void write_bookmark(Writer *writer, const Bookmark *bookmark) {
    buffer_add_string(&writer->lines, "log");
    writer_add_label(writer, buffer_text(&bookmark->path));
    const uint64_t facts[] = {bookmark->since, bookmark->is_settled, bookmark->is_table,
                              (unsigned char)bookmark->separator};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        writer_add_whole(writer, ' ', facts[i]);
    writer_add_label(writer, buffer_text(&bookmark->heading));
    for (size_t i = 0; i < COUNT_OF(bookmark->keys); i++)
        writer_add_label(writer, buffer_text(&bookmark->keys[i]));
    writer_end_with(writer, 1);
    for (size_t i = 0; i < bookmark->places.count; i++) {
        const LogPlace *const place = &bookmark->places.items[i];
        const uint64_t wholes[] = {place->inode,       place->start,         place->offset,
                                   place->line,        place->lines_to_skip, place->born,
                                   place->fingerprint, place->is_named,      place->is_drained};
        buffer_add_string(&writer->lines, "place");
        for (size_t j = 0; j < COUNT_OF(wholes); j++)
            writer_add_whole(writer, ' ', wholes[j]);
        writer_end_with(writer, 1);
    }
}

static void unpack(Text *packed, void *value, size_t size) {
    memcpy(value, packed->bytes, size);
    *packed = text_after(*packed, size);
}

static void write_labels(Writer *writer, Text *packed, const Dictionary *names, uint32_t count) {
    for (Id id; count--;) {
        unpack(packed, &id, sizeof id);
        writer_add_label(writer, names->texts.items[id]);
    }
}

static void write_numbers(Writer *writer, Text *packed, size_t count) {
    for (double number; count--;) {
        unpack(packed, &number, sizeof number);
        writer_add_number(writer, ' ', number);
    }
}

static void write_half(Writer *writer, const Half *half) {
    const Vocabulary *const vocabulary = &writer->tally->vocabulary;
    buffer_add_string(&writer->lines, "waiting");
    writer_add_label(writer, half->id);
    writer_add_label(writer, text_of(SIDES[half->facts.side]));
    writer_add_whole(writer, ' ', half->facts.came_at);
    writer_add_whole(writer, ' ', half->partial.kind & PARTIAL_FATE);
    writer_add_whole(writer, ' ', half->facts.lacked);
    Text packed = {half->partial.bytes, half->size};
    for (size_t i = 0; i < COUNT_OF(HALF_FIELDS); i++) {
        const uint8_t bit = HALF_FIELDS[i].bit;
        const bool is_list = HALF_FIELDS[i].holds == HOLDS_LIST;
        if (!(half->partial.kind & bit) || is_list != !!(half->facts.listed & bit))
            continue;
        writer_add_label(writer, text_of(HALF_FIELDS[i].name));
        uint32_t count = 1;
        if (is_list) {
            unpack(&packed, &count, sizeof count);
            writer_add_whole(writer, ' ', count);
        }
        if (HALF_FIELDS[i].holds <= HOLDS_LABEL)
            write_labels(writer, &packed,
                         bit == PARTIAL_GROUP ? &vocabulary->groups : &vocabulary->labels, count);
        else
            write_numbers(writer, &packed,
                          bit == PARTIAL_SCORES ? packed.size / sizeof(double) : 1);
    }
    writer_end_with(writer, 1);
}

void saved_write_resumption(Writer *writer, const Resumption *resumption) {
    for (size_t i = 0; i < resumption->bookmarks.count; i++)
        write_bookmark(writer, &resumption->bookmarks.items[i]);
    const Late *const late = &resumption->late;
    for (size_t i = 0; i < late->classes.texts.count; i++) {
        buffer_add_string(&writer->lines, "waiting-class");
        writer_add_label(writer, late->classes.texts.items[i]);
        writer_end_with(writer, 1);
    }
    Half half;
    for (WaitingWalk walk = {}; late_next(late, &walk, &half);)
        write_half(writer, &half);
}

/* Only the run that keeps the file goes on from it. For any other these lines mean nothing. */
static Resumption *resumption_for(SavedLine *line) {
    if (line->loader->resumption)
        saved_take_weight(line);
    else
        line->key.bytes = line->numbers.bytes = nullptr;
    return line->loader->resumption;
}

const char *saved_read_log(SavedLine *line) {
    Resumption *const resumption = resumption_for(line);
    if (!resumption)
        return nullptr;
    Bookmark *const bookmark = &APPEND(resumption->bookmarks);
    *bookmark = (Bookmark){};
    buffer_add(&bookmark->path, saved_take_text(line));
    bookmark->since = saved_take_whole(line, &line->key, UINT64_MAX);
    bookmark->is_settled = saved_take_whole(line, &line->key, 1);
    bookmark->is_table = saved_take_whole(line, &line->key, 1);
    bookmark->separator = (char)saved_take_whole(line, &line->key, UINT8_MAX);
    const Text heading = saved_take_text(line);
    buffer_add(&bookmark->heading, heading);
    line->sound = line->sound && (!heading.size || text_end(heading)[-1] == '\n');
    for (size_t i = 0; i < COUNT_OF(bookmark->keys); i++)
        buffer_add(&bookmark->keys[i], saved_take_text(line));
    return nullptr;
}

const char *saved_read_place(SavedLine *line) {
    const Resumption *const resumption = resumption_for(line);
    if (!resumption)
        return nullptr;
    LogPlace place;
    uint64_t *const wholes[] = {&place.inode, &place.start,         &place.offset,
                                &place.line,  &place.lines_to_skip, &place.born};
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        *wholes[i] = saved_take_whole(line, &line->key, UINT64_MAX);
    place.fingerprint = (uint32_t)saved_take_whole(line, &line->key, UINT32_MAX);
    place.is_named = saved_take_whole(line, &line->key, 1);
    place.is_drained = saved_take_whole(line, &line->key, 1);
    const Bookmarks *const all = &resumption->bookmarks;
    line->sound = line->sound && all->count && place.start <= place.offset;
    if (line->sound)
        APPEND(all->items[all->count - 1].places) = place;
    return nullptr;
}

const char *saved_read_waiting_class(SavedLine *line) {
    Resumption *const resumption = resumption_for(line);
    if (!resumption)
        return nullptr;
    line->sound = line->sound && !late_count(&resumption->late);
    saved_take_label(line, &resumption->late.classes);
    return nullptr;
}

static void read_labels(SavedLine *line, Buffer *packed, Dictionary *names, bool is_list) {
    uint32_t count = is_list ? (uint32_t)saved_take_whole(line, &line->key, UINT16_MAX) : 1;
    if (is_list)
        buffer_add(packed, (Text){(const char *)&count, sizeof count});
    while (count-- && line->sound) {
        const Id id = saved_take_label(line, names);
        buffer_add(packed, (Text){(const char *)&id, sizeof id});
    }
}

static void read_numbers(SavedLine *line, Buffer *packed, size_t count, bool are_weights) {
    while (count-- && line->sound) {
        const double number = number_parse(saved_take_word(line, &line->key));
        line->sound = line->sound && (!are_weights || (number >= 0 && isfinite(number)));
        buffer_add(packed, (Text){(const char *)&number, sizeof number});
    }
}

static bool take_word_if(SavedLine *line, const char *word) {
    Text rest = line->key;
    const bool is_next = rest.bytes && text_is(text_cut(&rest, ' '), word);
    if (is_next)
        line->key = rest;
    return is_next;
}

static void read_fields(SavedLine *line, Half *half, Buffer *packed) {
    Tally *const tally = &line->loader->tally;
    const size_t classes = line->loader->resumption->late.classes.texts.count;
    for (size_t i = 0; i < COUNT_OF(HALF_FIELDS); i++) {
        const uint8_t bit = HALF_FIELDS[i].bit;
        if (half->partial.kind & bit || !take_word_if(line, HALF_FIELDS[i].name))
            continue;
        const bool is_list = HALF_FIELDS[i].holds == HOLDS_LIST;
        const bool has_rival_score = tally->setup.versus && !(half->partial.kind & PARTIAL_VERSUS);
        half->partial.kind |= bit;
        half->facts.listed |= is_list ? bit : 0;
        if (HALF_FIELDS[i].holds <= HOLDS_LABEL)
            read_labels(line, packed,
                        bit == PARTIAL_GROUP ? &tally->vocabulary.groups
                                             : &tally->vocabulary.labels,
                        is_list);
        else
            read_numbers(line, packed,
                         bit == PARTIAL_SCORES ? MAX(classes, 1) + has_rival_score : 1,
                         bit == PARTIAL_WEIGHT);
    }
}

const char *saved_read_waiting(SavedLine *line) {
    Resumption *const resumption = resumption_for(line);
    if (!resumption)
        return nullptr;
    Buffer *const bytes = &line->loader->half;
    bytes->size = 0;
    buffer_add(bytes, saved_take_text(line));
    const size_t id_size = bytes->size;
    Half half = {.facts.side = (Side)saved_take_name(line, SIDES, COUNT_OF(SIDES))};
    half.facts.came_at = saved_take_whole(line, &line->key, LATEST_MILLISECOND);
    half.partial.kind = (uint8_t)saved_take_whole(line, &line->key, FATE_UNWANTED);
    half.facts.lacked = (uint8_t)saved_take_whole(line, &line->key, UINT8_MAX);
    read_fields(line, &half, bytes);
    line->sound = line->sound && id_size;
    if (!saved_is_finished(line))
        return nullptr;
    half.id = (Text){bytes->bytes, id_size};
    half.partial.bytes = bytes->bytes + id_size;
    half.size = bytes->size - id_size;
    return late_restore(&resumption->late, &half)
               ? nullptr
               : "the predictions that wait need more than --max-memory, or an id waits twice";
}
