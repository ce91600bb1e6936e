#include "detect/sample.h"

#include "detect/names.h"
#include "scan/json.h"
#include "scan/kernel.h"

static const char QUOTING_SEPARATORS[] = ",;|";

/* The commonest of the field counts above one. Titles come first, so later lines win a tie. */
static size_t usual_width(const size_t *widths, size_t count) {
    size_t usual = 1, most = 0;
    for (size_t i = count; i-- > 0 && most <= i;) {
        size_t votes = 0;
        for (size_t j = 0; j <= i; j++)
            votes += widths[j] == widths[i];
        if (widths[i] > 1 && votes > most) {
            usual = widths[i];
            most = votes;
        }
    }
    return usual;
}

/* Takes the next record that is not empty off `*rest`, and returns it without its newline. */
static Text next_record(Dialect dialect, Text *rest, Cuts *cuts) {
    for (size_t size; (size = split_record(dialect, *rest, true, cuts));) {
        const Text record = {rest->bytes, size - 1};
        *rest = text_after(*rest, size);
        if (!line_is_empty(dialect, record))
            return record;
    }
    return (Text){0};
}

/* Blanks split "a, b" too, but they are not what separates it. */
static bool has_other_separator(Text record, const Cuts *cuts) {
    const Text first = text_trim(cut_field(record.bytes, cuts, 0));
    const char last = first.size > 1 ? first.bytes[first.size - 1] : ' ';
    return last == ',' || last == ';' || last == '|';
}

static bool splits_quotes(Text record, const Cuts *cuts) {
    bool inside = false;
    for (size_t i = 0; i + 1 < cuts->count && !inside; i++)
        for (Text rest = cut_field(record.bytes, cuts, i); text_cut(&rest, '"'), rest.bytes;)
            inside = !inside;
    return inside;
}

/* Each line in a record of the usual width has two votes, or one if its quotes do not pair up. */
static size_t evenness(Dialect dialect, Text rest, bool with_comments, Cuts *cuts) {
    size_t widths[OPENING_LINES], votes[OPENING_LINES], count = 0, total = 0;
    for (Text record;
         count < OPENING_LINES && (record = next_record(dialect, &rest, cuts)).bytes;) {
        if (!with_comments && record.bytes[0] == '#')
            continue;
        const bool is_false = dialect.syntax == SYNTAX_BLANKS && has_other_separator(record, cuts);
        votes[count] = (1 + kernel->count_lines(record)) * (splits_quotes(record, cuts) ? 1 : 2);
        widths[count++] = is_false ? 1 : cuts->count - 1;
    }
    const size_t width = usual_width(widths, count);
    for (size_t i = 0; width > 1 && i < count; i++)
        total += widths[i] == width ? votes[i] : 0;
    return total;
}

/* Quoted text can outvote the real separator, but not a first line that it splits into known names.
 * Returns 0 if there is no such text or no such line. */
static char separator_of_header(Text opening) {
    if (!memchr(opening.bytes, '"', opening.size))
        return 0;
    const Text line = text_cut(&opening, '\n');
    Buffer scratch = {0};
    const char *separator = QUOTING_SEPARATORS;
    for (; *separator; separator++) {
        size_t known = 0;
        for (Text rest = line; rest.bytes;)
            known += name_meaning(field_text(dialect_of(*separator), text_cut(&rest, *separator),
                                             &scratch)) != MEANS_NOTHING;
        if (known >= 2)
            break;
    }
    buffer_free(&scratch);
    return *separator;
}

size_t unquoted_opening(Text opening, char separator, size_t *records) {
    const char sure[] = {separator ? separator : separator_of_header(opening), '\0'};
    size_t size = opening.size;
    *records = SIZE_MAX;
    for (const char *each = *sure ? sure : QUOTING_SEPARATORS; *each; each++) {
        const Dialect dialect = dialect_of(*each);
        Text rest = {opening.bytes, whole_records(dialect, opening, false)};
        if (rest.size == opening.size || !memchr(opening.bytes, *each, opening.size))
            continue;
        const size_t whole = rest.size;
        size_t count = 0;
        while (next_record(dialect, &rest, NULL).bytes)
            count++;
        size = count < *records ? whole : size;
        *records = MIN(count, *records);
    }
    return size;
}

/* A log may have more chatter than objects, but a table's lines never look like one. */
static bool is_json(Text rest) {
    size_t objects = 0, others = 0;
    while (rest.size && objects + others < OPENING_LINES) {
        const Text line = text_trim(text_cut(&rest, '\n'));
        const bool is_object = text_starts_with(line, "{") &&
                               text_starts_with(text_trim(text_after(line, 1)), "\"") &&
                               memchr(line.bytes, ':', line.size);
        objects += is_object;
        others += !is_object && line.size && line.bytes[0] != '#';
    }
    return objects > others || (objects && objects == others) || objects >= 8;
}

Dialect guess_dialect(Text opening) {
    static const char SEPARATORS[] = "\t;,| ";
    if (memchr(opening.bytes, '{', opening.size) && is_json(opening))
        return (Dialect){SYNTAX_JSON, '\n'};
    const char named = separator_of_header(opening);
    if (named)
        return dialect_of(named);
    char present[sizeof SEPARATORS] = {0};
    for (size_t i = 0, count = 0; SEPARATORS[i]; i++)
        if (memchr(opening.bytes, SEPARATORS[i], opening.size))
            present[count++] = SEPARATORS[i];
    if (present[0] && !present[1])
        return dialect_of(present[0]);
    const bool has_quotes = memchr(opening.bytes, '"', opening.size);
    Dialect best = dialect_of(' ');
    size_t most = 0;
    Cuts cuts = {0};
    for (int with_comments = 0; with_comments <= 1 && !most; with_comments++)
        for (const char *separator = present;
             *separator && (most < 2 * OPENING_LINES || has_quotes); separator++) {
            const size_t votes = evenness(dialect_of(*separator), opening, with_comments, &cuts);
            if (votes > most) {
                most = votes;
                best = dialect_of(*separator);
            }
        }
    release(cuts.items);
    return best;
}

static SampleLine *add_line(Sample *sample, Text raw, size_t count) {
    SampleLine *const line = &sample->lines[sample->line_count++];
    *line = (SampleLine){raw, arena_allocate(&sample->arena, count, sizeof(Text)), count, 0};
    return line;
}

static void set_field(Sample *sample, SampleLine *line, size_t index, Text raw, Buffer *scratch) {
    const Text text = field_text(sample->dialect, raw, scratch);
    line->fields[index] =
        memchr(raw.bytes, '"', raw.size) ? arena_copy(&sample->arena, text) : text;
    line->filled += text.size > 0;
}

static void read_delimited(Sample *sample, Text rest, Buffer *scratch) {
    Cuts cuts = {0};
    size_t widths[OPENING_LINES], count = 0;
    for (Text record; sample->line_count < OPENING_LINES &&
                      (record = next_record(sample->dialect, &rest, &cuts)).bytes;) {
        SampleLine *const line = add_line(sample, record, cuts.count - 1);
        for (size_t i = 0; i < line->count; i++)
            set_field(sample, line, i, cut_field(record.bytes, &cuts, i), scratch);
        if (record.bytes[0] != '#')
            widths[count++] = line->count;
    }
    for (bool only_hashes = !count; only_hashes && count < sample->line_count; count++)
        widths[count] = sample->lines[count].count;
    sample->width = usual_width(widths, count);
    release(cuts.items);
}

static void read_objects(Sample *sample, Text opening, Buffer *scratch) {
    Json json;
    json_init(&json);
    json.exploring = true;
    json_start(&json, opening);
    const size_t first = json.nodes.count;
    add_line(sample, (Text){opening.bytes, 0}, 0);
    for (size_t at = 0, start = 0; at < opening.size && sample->line_count <= OPENING_LINES;
         start = at) {
        if (json_read_line(&json, &at))
            continue;
        SampleLine *const line = add_line(sample, (Text){opening.bytes + start, at - start - 1},
                                          json.nodes.count - first);
        for (size_t i = 0; i < line->count; i++) {
            const JsonNode *const node = &json.nodes.items[first + i];
            if (node->end && opening.bytes[node->start] != '{' && opening.bytes[node->start] != '[')
                set_field(sample, line, i,
                          (Text){opening.bytes + node->start, node->end - node->start - 1},
                          scratch);
        }
    }
    SampleLine *const paths = &sample->lines[0];
    sample->width = paths->count = paths->filled = json.nodes.count - first;
    paths->fields = arena_allocate(&sample->arena, paths->count, sizeof(Text));
    for (size_t i = 0; i < paths->count; i++)
        paths->fields[i] = arena_copy(&sample->arena, json.paths.texts.items[first + i]);
    json_free(&json);
}

void sample_read(Sample *sample, Text opening, Dialect dialect) {
    *sample = (Sample){.dialect = dialect};
    Buffer scratch = {0};
    (dialect.syntax == SYNTAX_JSON ? read_objects : read_delimited)(sample, opening, &scratch);
    buffer_free(&scratch);
}

void sample_free(Sample *sample) {
    arena_free(&sample->arena);
}

Text sample_field(const SampleLine *line, ptrdiff_t index) {
    const size_t at = (size_t)index + (index < 0 ? line->count : 0);
    return at < line->count && line->fields[at].bytes ? line->fields[at] : text_of("");
}
