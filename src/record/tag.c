#include "record/tag.h"

/* Returns the traits of the prefix, and sets the type if there is one. */
static unsigned split(Text spelling, Folding folding, Text *type) {
    static const char PREFIXES[] = "OBIESLU", SMALL_PREFIXES[] = "obieslu";
    static const unsigned TRAITS[] = {0,
                                      TAG_STARTS,
                                      TAG_CONTINUES,
                                      TAG_CONTINUES | TAG_ENDS,
                                      TAG_STARTS | TAG_ENDS,
                                      TAG_CONTINUES | TAG_ENDS | TAG_BILOU,
                                      TAG_STARTS | TAG_ENDS | TAG_BILOU};
    *type = folding.literal ? spelling : label_trim(spelling);
    if (!type->size)
        return TAG_MISSING;
    const Text prefix = text_cut(type, '-');
    for (size_t i = 0; prefix.size == 1 && i < COUNT_OF(TRAITS); i++)
        if (*prefix.bytes == PREFIXES[i] ||
            (folding.ignore_case && *prefix.bytes == SMALL_PREFIXES[i]))
            return !TRAITS[i] && type->bytes ? TAG_BAD : TRAITS[i];
    return TAG_BAD;
}

Tag tag_parse(Text spelling, Folding folding, const Texts *ignored, Dictionary *labels) {
    if (spelling.size && label_among(spelling, ignored, folding))
        return (Tag){EMPTY_ID, TAG_IGNORED};
    Text type;
    const unsigned traits = split(spelling, folding, &type);
    if (!(traits & (TAG_STARTS | TAG_CONTINUES)))
        return (Tag){EMPTY_ID, traits};
    Buffer scratch = {};
    type = type.size ? label_fold(type, folding, &scratch) : text_of("_"); /* as seqeval has it */
    const Id id = dictionary_intern(labels, type);
    const bool is_ignored = label_among(type, ignored, folding);
    buffer_free(&scratch);
    return is_ignored ? (Tag){EMPTY_ID, TAG_IGNORED} : (Tag){id, traits};
}

bool tag_shows_end(Text spelling, Folding folding) {
    Text type;
    return split(spelling, folding, &type) & TAG_ENDS && type.size;
}
