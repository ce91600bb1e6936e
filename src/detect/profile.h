/* Profiles: what the opening values of a column say about it, whatever its name. */
#ifndef CMX_DETECT_PROFILE_H
#define CMX_DETECT_PROFILE_H

#include "detect/header.h"

typedef struct {
    uint64_t labels[OPENING_LINES + 1]; /* hashes of the folded values that are not missing */
    size_t count, distinct;
    size_t numbers, fractions;
} Profile;

/* Whether a line of the sample is below the header and has a record's width. */
bool profile_covers(const Sample *sample, const Header *header, size_t row);

Profile profile_of(const Sample *sample, const Header *header, ptrdiff_t column);

/* From 0 to 1: the share of one's values that the other has too, whichever way it is less. */
double profile_overlap(const Profile *a, const Profile *b);

/* Whether the values recur, as classes do and ids, texts and measurements do not. */
bool profile_is_of_classes(const Profile *profile);
bool profile_is_of_scores(const Profile *profile);

/* Whether two columns of classes each start with a value that neither has again, like a header. */
bool profile_opens_with_names(const Profile *a, const Profile *b);

#endif
