#include "detect/profile.h"

#include "base/hash.h"
#include "base/number.h"

static bool has_label(const Profile *profile, uint64_t label) {
    for (size_t i = 0; i < profile->count; i++)
        if (profile->labels[i] == label)
            return true;
    return false;
}

bool profile_covers(const Sample *sample, const Header *header, size_t row) {
    return (!header->found || row > header->line) &&
           (sample->syntax->has_keys || line_fits(&sample->lines[row], sample->width));
}

Profile profile_of(const Sample *sample, const Header *header, ptrdiff_t column) {
    Profile profile = {};
    Buffer scratch = {};
    for (size_t row = 0; row < sample->line_count; row++) {
        const Text value = label_trim(sample_field(&sample->lines[row], column));
        if (!profile_covers(sample, header, row) || label_means_missing(value))
            continue;
        const uint64_t label =
            hash_text(label_fold(value, (Folding){.ignore_case = true}, &scratch));
        profile.distinct += !has_label(&profile, label);
        profile.labels[profile.count++] = label;
        profile.numbers += label_is_number(value);
        profile.fractions += is_fraction(number_parse(value));
    }
    buffer_free(&scratch);
    return profile;
}

static double share_within(const Profile *part, const Profile *whole) {
    size_t shared = 0;
    for (size_t i = 0; i < part->count; i++)
        shared += has_label(whole, part->labels[i]);
    return shared ? (double)shared / (double)part->count : 0;
}

double profile_overlap(const Profile *a, const Profile *b) {
    return fmin(share_within(a, b), share_within(b, a));
}

bool profile_is_of_classes(const Profile *profile) {
    return !profile->fractions && profile->distinct > 1 &&
           4 * profile->distinct <= 3 * profile->count;
}

bool profile_is_of_scores(const Profile *profile) {
    return profile->fractions && 2 * profile->numbers > profile->count;
}

static bool opens_with_name(const Profile *profile, const Profile *other) {
    for (size_t i = 1; i < profile->count; i++)
        if (profile->labels[i] == profile->labels[0])
            return false;
    return profile_is_of_classes(profile) && !has_label(other, profile->labels[0]);
}

bool profile_opens_with_names(const Profile *a, const Profile *b) {
    return opens_with_name(a, b) && opens_with_name(b, a);
}
