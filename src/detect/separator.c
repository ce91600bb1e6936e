#include "detect/separator.h"

#include "base/dictionary.h"
#include "base/label.h"
#include "detect/names.h"
#include "scan/kernel.h"
#include "scan/syntax.h"

static const char QUOTING_SEPARATORS[] = ",;|";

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

/* As a comma does in "[1,2] [1]". */
static bool splits_list(Text record, const Cuts *cuts) {
    for (size_t i = 0; i + 2 < cuts->count; i++) {
        const Text field = text_trim(cut_field(record.bytes, cuts, i));
        const Text rest = text_between(text_end(field), text_end(record));
        if (text_starts_with(field, "[") && !memchr(field.bytes, ']', field.size) &&
            !memchr(field.bytes, ')', field.size) && memchr(rest.bytes, ']', rest.size))
            return true;
    }
    return false;
}

/* Hadoop leaves one after a line that had none. */
static bool is_tab_at_end(Dialect dialect, Text record, const Cuts *cuts) {
    return dialect.splitting == SPLIT_TABS && cuts->count == 3 &&
           !text_trim(cut_field(record.bytes, cuts, 1)).size;
}

/* Each line in a record of the usual width has two votes, or one if it is split doubtfully. */
static size_t evenness(Dialect dialect, Text rest, bool with_comments, Cuts *cuts) {
    size_t widths[OPENING_LINES], votes[OPENING_LINES], count = 0, total = 0;
    for (Text record;
         count < OPENING_LINES && (record = sample_next_record(dialect, &rest, cuts)).bytes;) {
        if (!with_comments && record.bytes[0] == '#')
            continue;
        const bool is_false =
            dialect.splitting == SPLIT_BLANKS && has_other_separator(record, cuts);
        votes[count] = (1 + kernel->count_lines(record)) *
                       (splits_quotes(record, cuts) || splits_list(record, cuts) ||
                                is_tab_at_end(dialect, record, cuts)
                            ? 1
                            : 2);
        widths[count++] = is_false ? 1 : cuts->count - 1;
    }
    const size_t width = sample_usual_width(widths, count);
    for (size_t i = 0; width > 1 && i < count; i++)
        total += widths[i] == width ? votes[i] : 0;
    return total;
}

/* Whether the lines end in a tab because their prediction is empty: split by `other`, they have no
 * number, and no label that is in two columns. */
static bool lacks_predictions(Dialect other, Text opening) {
    Sample sample;
    sample_read(&sample, opening, &TABLE_SYNTAX, other);
    Dictionary values = {};
    LIST(size_t) columns = {};
    size_t ended = 0;
    bool has_records = false;
    for (const SampleLine *line = sample.lines; line < sample.lines + sample.line_count; line++) {
        Text rest = line->raw;
        text_cut(&rest, '\t');
        if (!rest.bytes || text_trim(rest).size)
            continue;
        ended++;
        for (size_t i = 0; i < line->count && !has_records; i++) {
            const Id id = dictionary_intern(&values, line->fields[i]);
            if (id >= columns.count)
                APPEND(columns) = i;
            else
                has_records = columns.items[id] != i;
            has_records |= label_is_number(line->fields[i]);
        }
    }
    const bool lacks = !has_records && 2 * ended > sample.line_count;
    release(columns.items);
    dictionary_free(&values);
    sample_free(&sample);
    return lacks;
}

char separator_declared(Text line) {
    Buffer scratch = {};
    const Text text = field_text(line, &scratch);
    const bool is_tab = text_among(text, "sep=") && memchr(line.bytes, '\t', line.size);
    const char separator = is_tab ? '\t'
                           : text.size == 5 && text_among((Text){text.bytes, 4}, "sep=")
                               ? text.bytes[4]
                               : '\0';
    buffer_free(&scratch);
    return separator;
}

/* Quoted text can outvote the real separator, but not a first line that it splits into known names.
 * Returns 0 if there is no such text or no such line. */
static char separator_of_header(Text opening) {
    if (!memchr(opening.bytes, '"', opening.size))
        return 0;
    const Text line = text_cut(&opening, '\n');
    Buffer scratch = {};
    const char *separator = QUOTING_SEPARATORS;
    for (; *separator; separator++) {
        size_t known = 0;
        for (Text rest = line; rest.bytes;)
            known +=
                name_meaning(field_text(text_cut(&rest, *separator), &scratch)) != MEANS_NOTHING;
        if (known >= 2)
            break;
    }
    buffer_free(&scratch);
    return *separator;
}

size_t separator_whole_opening(Text opening, char separator, size_t *records) {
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
        while (sample_next_record(dialect, &rest, nullptr).bytes)
            count++;
        size = count < *records ? whole : size;
        *records = MIN(count, *records);
    }
    return size;
}

Dialect separator_guess(Text opening, Text set_separator) {
    static const char SEPARATORS[] = "\t;,| ";
    const char named = separator_of_header(opening);
    if (named)
        return dialect_of(named);
    char present[sizeof SEPARATORS] = {};
    for (size_t i = 0, count = 0; SEPARATORS[i]; i++)
        if (memchr(opening.bytes, SEPARATORS[i], opening.size))
            present[count++] = SEPARATORS[i];
    const bool has_quotes = memchr(opening.bytes, '"', opening.size);
    char *const joint = set_separator.size ? strchr(present, set_separator.bytes[0]) : nullptr;
    if (joint && present[1]) { /* the last loses a tie */
        memmove(joint, joint + 1, strlen(joint));
        present[strlen(present)] =
            has_quotes || memchr(opening.bytes, '[', opening.size) ? set_separator.bytes[0] : '\0';
    }
    if (present[0] && !present[1])
        return dialect_of(present[0]);
    Dialect best = dialect_of(' ');
    size_t most = 0;
    Cuts cuts = {};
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
    const bool may_be_tabs = present[0] == '\t' && best.splitting != SPLIT_TABS;
    return may_be_tabs && lacks_predictions(best, opening) ? dialect_of('\t') : best;
}
