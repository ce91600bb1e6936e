/* What the traits do to a sample. Each leaves the last record one that is counted, since --every
 * makes a last report only if a record came after the one before. */
#ifndef CMX_LAWS_CHANGES_H
#define CMX_LAWS_CHANGES_H

#include "sample.h"

/* Sometimes, to column names that cmx does not know. */
void change_names(Sample *sample);

void change_to_sorted(Sample *sample);
void change_to_header_class(Sample *sample);
void change_to_na_class(Sample *sample);

/* 0 and 1, and later also NA and EU, which makes NA a label. */
void change_to_late_words(Sample *sample);

/* Words, and later numbers with a rare fraction, which are still labels. */
void change_to_late_numbers(Sample *sample);

/* Scores that are all 0 or 1 until late. */
void change_to_late_fraction(Sample *sample);

void change_ignored(Sample *sample);
void change_to_late_lacks(Sample *sample);
void change_to_unknown_truths(Sample *sample);
void change_to_unpartnered(Sample *sample);
void change_to_refusals(Sample *sample);
void change_to_prose(Sample *sample);

/* Comes after the other changes, and drops only records that they left plain. */
void change_to_dropped(Sample *sample);

void change_texts(Sample *sample);
void change_late_texts(Sample *sample);

/* For texts of several fields: the columns are then counted from the end. */
void change_texts_from_end(Sample *sample);

#endif
