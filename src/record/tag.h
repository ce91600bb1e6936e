/* Tag: what a spelling such as B-PER says about a token, in BIO, IOBES or BILOU. */
#ifndef CMX_RECORD_TAG_H
#define CMX_RECORD_TAG_H

#include "base/label.h"
#include "record/batch.h"

typedef enum {
    TAG_STARTS = 1,    /* B, S and U */
    TAG_CONTINUES = 2, /* I, E and L */
    TAG_ENDS = 4,      /* E, L, S and U */
    TAG_BILOU = 8,     /* L and U, which as tokens differ from E and S */
    TAG_MISSING = 16,
    TAG_IGNORED = 32,
    TAG_BAD = 64,
} TagTrait;

/* O is all zeros. */
typedef struct {
    Id type; /* folded, or EMPTY_ID outside any span */
    unsigned traits;
} Tag;

static inline bool tag_equal(Tag a, Tag b) {
    return (a.type == b.type) & (a.traits == b.traits);
}

/* Interns the type in `labels`. A tag is ignored if it or its type is among `ignored`. */
Tag tag_parse(Text spelling, Folding folding, const Texts *ignored, Dictionary *labels);

/* Whether it is like E-PER, which BIO lacks. */
bool tag_shows_end(Text spelling, Folding folding);

#endif
