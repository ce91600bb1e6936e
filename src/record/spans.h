/* The stage that turns tags into spans, from a token a line or from lists of tags. It passes on a
 * line for each sentence, once that has ended: at a blank line or a repeated header, or where the
 * group changes. So a report never sees a part of one, unless it is long enough for pieces. */
#ifndef CMX_RECORD_SPANS_H
#define CMX_RECORD_SPANS_H

#include "detect/tags.h"
#include "record/chunker.h"
#include "record/quoter.h"
#include "record/stage.h"

static const IdField TAGGER_FIELDS[TAGGER_COUNT] = {IDS_TRUTH, IDS_PRED, IDS_VERSUS};

/* The sentence that is being read. It outlasts the stage, and may outlast the vocabulary. A zeroed
 * one is empty. */
struct OpenSentence {
    Chunker chunker;
    Quoter quoter;
    Id group;
    double weight;
    bool has_group, has_weight, has_rival;
};

static inline bool sentence_is_open(const OpenSentence *sentence) {
    return sentence->chunker.sentence.tokens;
}

void sentence_translate(OpenSentence *sentence, const Vocabulary *from, Vocabulary *to);

/* For the token cache, which may go past the decoder if no stage comes before this one. */
bool spans_is_first(const Stage *stages);

/* Whether a spelling is no bad tag. */
bool spans_accept(Stage *stage, Id spelling);

/* Takes tokens with no bad tags, and ends a sentence before each one that `breaks` numbers. */
void spans_take_tokens(Stage *stage, const Batch *tokens, const uint32_t *breaks, size_t count);

/* Wipes each line that has -DOCSTART-, so that it is blank whatever its width and its tags. */
void spans_wipe_document_starts(Block *block);

#endif
