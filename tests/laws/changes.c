#include "changes.h"

#include <stdlib.h>
#include <string.h>

/* Past the 64 lines that settle a layout, and at least 30 from the end. */
static size_t late_place(const Sample *sample) {
    return 70 + random_below(sample->count - 100);
}

void change_names(Sample *sample) {
    if (random_one_in(2)) {
        sample->truth_name = "verdict";
        sample->output_name = "model";
    }
}

void change_to_sorted(Sample *sample) {
    Record *sorted = calloc(sample->count, sizeof *sorted), *next = sorted;
    if (!sorted)
        die("records");
    for (size_t truth = 0; truth < sample->class_count; truth++)
        for (size_t i = 0; i < sample->count; i++)
            if (sample->records[i].truth == truth)
                *next++ = sample->records[i];
    free(sample->records);
    sample->records = sorted;
}

/* Only one class is so named, or a record could equal the header. It is a truth twice near the
 * start of each piece, or a first line that holds it could fairly pass for a header. */
void change_to_header_class(Sample *sample) {
    static const char *const names[] = {"target", "label", "true", "pred", "score", "actual"};
    size_t chosen = random_below(2);
    const char *name = random_one_in(3) ? sample->truth_name : RANDOM_ITEM(names);
    bool is_column = !strcmp(name, sample->truth_name) || !strcmp(name, sample->output_name);
    sample->classes[chosen] = is_column && sample->has[TRUTH_FILE] ? "reference" : name;
    for (size_t piece = 0; piece < PIECES; piece++)
        for (size_t i = 2; i <= 4; i += 2)
            sample_draw(sample, &sample->records[sample->starts[piece] + i], chosen, 1);
}

/* It is predicted in each piece, so it is no unknown truth. */
void change_to_na_class(Sample *sample) {
    static const char *const names[] = {"NA", "None", "null"};
    sample->classes[0] = RANDOM_ITEM(names);
    for (size_t piece = 0; piece < PIECES; piece++)
        sample_draw(sample, &sample->records[sample->starts[piece] + 2], 0, 1);
}

static void set_classes(Sample *sample, const char *const *names, size_t count) {
    memcpy(sample->classes, names, count * sizeof *names);
    sample->class_count = count;
}

void change_to_late_words(Sample *sample) {
    static const char *const names[] = {"0", "1", "NA", "EU"};
    set_classes(sample, names, COUNT(names));
    size_t late = late_place(sample);
    for (size_t i = 0; i < sample->count; i++)
        sample_draw(sample, &sample->records[i], 0, i < late ? 2 : 4);
    sample_draw(sample, &sample->records[sample->count - 2], 2, 1);
    sample_draw(sample, &sample->records[sample->count - 1], 3, 1);
}

void change_to_late_numbers(Sample *sample) {
    static const char *const names[] = {"ham", "spam", "0", "1", "1.5"};
    set_classes(sample, names, COUNT(names));
    for (size_t i = 0; i < sample->count; i++)
        sample_draw(sample, &sample->records[i], i < sample->starts[1] ? 0 : 2, 2);
    for (size_t i = 0; i < 6; i++)
        sample->records[late_place(sample)].prediction = 4;
}

/* The last score is left a fraction. */
void change_to_late_fraction(Sample *sample) {
    size_t late = late_place(sample);
    for (size_t i = 0; i < late; i++)
        sample->records[i].scores[POSITIVE] = sample->records[i].prediction ? CERTAIN : 0;
    if (!sample->has[BY_NAME] && random_one_in(2))
        sample->output_name = "pred";
}

/* With two classes, what is left would have one truth, so nothing is ignored. */
void change_ignored(Sample *sample) {
    sample->has[IGNORE] = sample->class_count > 2;
    if (sample->has[IGNORE])
        sample->ignored = (sample->records[sample->count - 1].truth + 1) % sample->class_count;
}

/* A line is never both ignored and missing. Among words, only an empty truth is missing. */
void change_to_late_lacks(Sample *sample) {
    bool truth_too = sample->has[NUMBERS] || sample->has[LATE_EMPTY];
    for (size_t i = late_place(sample); i + 2 < sample->count; i += 1 + random_below(12))
        if (sample->records[i].truth != sample->ignored)
            sample->records[i].lack = truth_too && random_one_in(2) ? LACKS_TRUTH : LACKS_OUTPUT;
}

/* Law 4 doubts these, so the only answer that may pass in silence is that they are missing. */
void change_to_unknown_truths(Sample *sample) {
    if (random_one_in(2))
        sample->missing_text = "NA";
    for (size_t i = 5 + random_below(80); i + 1 < sample->count; i += 1 + random_below(8))
        sample->records[i].lack = LACKS_TRUTH;
}

void change_to_unpartnered(Sample *sample) {
    for (size_t i = random_below(90); i + 2 < sample->count; i += 1 + random_below(20)) {
        Record *record = &sample->records[i];
        record->is_absent = record->truth != sample->ignored;
        if (record->is_absent)
            record->lack = random_one_in(2) ? LACKS_TRUTH : LACKS_OUTPUT;
    }
}

void change_to_refusals(Sample *sample) {
    for (size_t i = random_below(20); i + 2 < sample->count; i += 1 + random_below(20))
        if (!sample->records[i].lack)
            sample->records[i].lack = LACKS_OUTPUT;
}

/* Sometimes the log opens with more of it than the lines that settle a layout. */
void change_to_prose(Sample *sample) {
    for (size_t i = 0; i < sample->count; i += 1 + random_below(30))
        sample->records[i].prose = random_below(4);
    if (random_one_in(2))
        sample->records[0].prose = random_below(150);
}

void change_to_dropped(Sample *sample) {
    for (size_t i = random_below(3); i + 2 < sample->count; i += 1 + random_below(6)) {
        Record *record = &sample->records[i];
        bool is_needed = i % 2 == 0 && (sample->has[HEADER_CLASS] || sample->has[NA_CLASS]);
        record->is_dropped = !record->has_odd_text && !is_needed;
    }
}

void change_texts(Sample *sample) {
    size_t first = random_one_in(2) ? 0 : late_place(sample);
    for (size_t i = first; i < sample->count; i += 1 + random_below(7))
        sample->records[i].has_odd_text = true;
}

/* These are few, and never open a piece, so the usual width is clear in each. */
void change_late_texts(Sample *sample) {
    for (size_t i = late_place(sample); i + 1 < sample->count; i += 5 + random_below(40))
        sample->records[i].has_odd_text = true;
    for (size_t piece = 0; piece < PIECES; piece++)
        sample->records[sample->starts[piece]].has_odd_text = false;
    sample->records[sample->count - 2].has_odd_text = true;
}

void change_texts_from_end(Sample *sample) {
    sample->has[FROM_END] = true;
    change_texts(sample);
}
