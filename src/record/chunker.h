/* Chunker: finds the spans of a sentence as its tokens come, and lines those of the truth, the
 * prediction and the rival up by the stretch of tokens that they cover.
 *
 * A span is listed when it closes, beside those of the other sides that close with it. So the list
 * may be emptied at any token, and nothing is kept of a span but its start. A zeroed one is ready
 * and lenient. */
#ifndef CMX_RECORD_CHUNKER_H
#define CMX_RECORD_CHUNKER_H

#include "record/tag.h"

typedef enum { TAGGER_TRUTH, TAGGER_PRED, TAGGER_RIVAL, TAGGER_COUNT } Tagger;

/* A long sentence is cut into pieces at the first token from PIECE_TOKENS on at which no span is
 * open, and at MOST_PIECE_TOKENS whatever is. */
enum { PIECE_TOKENS = 256, MOST_PIECE_TOKENS = 1024 };
enum { MOST_PIECE_STRETCHES = TAGGER_COUNT * (MOST_PIECE_TOKENS + 1) };

typedef struct {
    Tag last; /* of its tokens so far; its type is EMPTY_ID if none is open */
    uint64_t start;
} OpenSpan;

/* What strict mode has met. It needs one scheme throughout, which only the tags can tell. */
typedef struct {
    bool has_ends;       /* the scheme is IOBES or BILOU, so a span needs its last tag */
    bool counted_no_end; /* before that was known */
    bool truth_had_end, truth_lacked_end;
} Scheme;

static inline void scheme_merge(Scheme *scheme, Scheme other) {
    scheme->has_ends |= other.has_ends;
    scheme->counted_no_end |= other.counted_no_end;
    scheme->truth_had_end |= other.truth_had_end;
    scheme->truth_lacked_end |= other.truth_lacked_end;
}

typedef struct {
    bool is_strict;
    Scheme scheme;

    OpenSpan open[TAGGER_COUNT];
    uint64_t position;
    bool is_overlapped;     /* the open true span, by a predicted one of its type that has closed */
    uint32_t awaiting_pred; /* true spans that have wrong edges if the open predicted one counts */

    Sentence sentence; /* the piece so far */
    uint32_t stretch_count;
    Id types[TAGGER_COUNT][2 * MOST_PIECE_STRETCHES]; /* room for pieces that wait, and one more */
} Chunker;

static inline bool chunker_has_open_span(const Chunker *chunker) {
    return chunker->open[TAGGER_TRUTH].last.type | chunker->open[TAGGER_PRED].last.type |
           chunker->open[TAGGER_RIVAL].last.type;
}

/* Whether the piece should be taken before another token is added. */
static inline bool chunker_is_full(const Chunker *chunker) {
    return chunker->sentence.tokens >=
           (chunker_has_open_span(chunker) ? MOST_PIECE_TOKENS : PIECE_TOKENS);
}

/* The spellings of a run of tokens. The rival's may be null. */
typedef struct {
    const Id *ids[TAGGER_COUNT];
    const Tag *tags; /* by spelling */
} Tokens;

/* Adds the tokens from `first` on, and returns where it stopped: at `end`, at one whose truth is
 * missing or ignored or that has a bad tag, or where the piece is full. */
size_t chunker_add(Chunker *chunker, const Tokens *tokens, size_t first, size_t end);

/* Closes the spans that are open, as the end of a sentence does. */
void chunker_close(Chunker *chunker);

/* Drops the first stretches. */
void chunker_drop(Chunker *chunker, uint32_t count);

/* Gives the types that it holds the ids that they have in another dictionary. */
void chunker_translate(Chunker *chunker, const Dictionary *from, Dictionary *to);

#endif
