#include "record/chunker.h"

enum { MOST_AT_ONCE = 63 }; /* tokens, which have a bit each */

/* Whether a span that closes is one, which in strict mode depends on the scheme. */
static bool is_well_formed(Scheme *scheme, Tagger tagger, Tag last) {
    const bool has_end = last.traits & TAG_ENDS;
    if (tagger == TAGGER_TRUTH)
        *(has_end ? &scheme->truth_had_end : &scheme->truth_lacked_end) = true;
    scheme->has_ends |= has_end;
    scheme->counted_no_end |= !scheme->has_ends;
    return has_end || !scheme->has_ends;
}

/* `closes` says which spans close here, and `types` is EMPTY_ID but for those that count. */
ALWAYS_INLINE void count_wrong_edges(Chunker *chunker, const bool *closes, const Id *types) {
    const OpenSpan *const truth = &chunker->open[TAGGER_TRUTH];
    const OpenSpan *const pred = &chunker->open[TAGGER_PRED];
    const bool is_alike = truth->last.type == pred->last.type;
    const bool has_truth = types[TAGGER_TRUTH], has_pred = types[TAGGER_PRED];
    const bool is_exact = has_truth & has_pred & (truth->start == pred->start);
    const bool is_overlapped = chunker->is_overlapped | (has_pred & is_alike & !is_exact);
    const uint32_t awaiting = chunker->awaiting_pred + (has_truth & is_alike & !is_overlapped);
    chunker->sentence.wrong_edges +=
        (has_truth & is_overlapped) + has_pred * chunker->awaiting_pred;
    chunker->awaiting_pred = closes[TAGGER_PRED] ? 0 : awaiting;
    chunker->is_overlapped = is_overlapped & !closes[TAGGER_TRUTH];
}

/* Lists each distinct stretch once, under the first tagger that has it. */
ALWAYS_INLINE void list_stretches(Chunker *chunker, size_t taggers, Id *types) {
    UNROLL for (size_t first = 0; first < taggers; first++) {
        if (!types[first])
            continue;
        const uint32_t stretch = chunker->stretch_count++;
        UNROLL for (size_t i = 0; i < TAGGER_COUNT; i++) {
            const Id type = chunker->open[i].start == chunker->open[first].start ? types[i] : 0;
            chunker->types[i][stretch] = type;
            types[i] -= type;
        }
    }
}

ALWAYS_INLINE void step(Chunker *chunker, size_t taggers, const Tag *tags, uint64_t position) {
    bool closes[TAGGER_COUNT] = {false}, any_closes = false;
    bool continues[TAGGER_COUNT];
    UNROLL for (size_t i = 0; i < taggers; i++) {
        const Tag last = chunker->open[i].last;
        continues[i] = (tags[i].type == last.type) & ((tags[i].traits & TAG_CONTINUES) != 0) &
                       !(last.traits & TAG_ENDS);
        any_closes |= closes[i] = (last.type != EMPTY_ID) & !continues[i];
    }
    if (any_closes) {
        Id types[TAGGER_COUNT] = {EMPTY_ID};
        UNROLL for (size_t i = 0; i < taggers; i++) {
            const Tag last = chunker->open[i].last;
            types[i] = closes[i] ? last.type : EMPTY_ID;
            if (chunker->is_strict && closes[i] &&
                !is_well_formed(&chunker->scheme, (Tagger)i, last))
                types[i] = EMPTY_ID;
        }
        count_wrong_edges(chunker, closes, types);
        list_stretches(chunker, taggers, types);
    }
    UNROLL for (size_t i = 0; i < taggers; i++) {
        OpenSpan *const span = &chunker->open[i];
        span->start = continues[i] ? span->start : position;
        span->last = tags[i];
        if (chunker->is_strict && !continues[i] && !(tags[i].traits & TAG_STARTS)) {
            span->last.type = EMPTY_ID;
            chunker->scheme.has_ends |= (tags[i].traits & TAG_ENDS) != 0;
        }
    }
}

ALWAYS_INLINE size_t add_tokens(Chunker *chunker, size_t taggers, Tokens tokens, size_t first,
                                size_t end) {
    /* Most tokens are outside on all sides, and matter only straight after one that is not. */
    uint64_t busy = 0;
    for (size_t i = end; i-- > first;) {
        unsigned traits = 0;
        UNROLL for (size_t tagger = 0; tagger < taggers; tagger++) {
            traits |= tokens.tags[tokens.ids[tagger][i]].traits;
        }
        busy = busy << 1 | (traits != 0);
    }
    busy |= busy << 1 | chunker_has_open_span(chunker);
    uint32_t wrong[TAGGER_COUNT] = {};
    for (busy &= (UINT64_C(1) << (end - first)) - 1; busy; busy &= busy - 1) {
        const size_t at = first + trailing_zeros(busy);
        Tag tags[TAGGER_COUNT] = {{EMPTY_ID}};
        unsigned traits = 0;
        UNROLL for (size_t i = 0; i < taggers; i++) {
            tags[i] = tokens.tags[tokens.ids[i][at]];
            traits |= tags[i].traits;
        }
        if (RARELY(traits & TAG_BAD || tags[TAGGER_TRUTH].traits & (TAG_MISSING | TAG_IGNORED))) {
            end = at;
            break;
        }
        step(chunker, taggers, tags, chunker->position + (at - first));
        UNROLL for (size_t i = TAGGER_PRED; i < taggers; i++) {
            wrong[i] += !tag_equal(tags[i], tags[TAGGER_TRUTH]);
        }
    }
    const uint32_t count = (uint32_t)(end - first);
    chunker->position += count;
    chunker->sentence.tokens += count;
    chunker->sentence.right_tokens += count - wrong[TAGGER_PRED];
    chunker->sentence.rival_right_tokens +=
        taggers == TAGGER_COUNT ? count - wrong[TAGGER_RIVAL] : 0;
    return end;
}

size_t chunker_add(Chunker *chunker, const Tokens *tokens, size_t first, size_t end) {
    assert(!chunker_is_full(chunker));
    const uint32_t count = chunker->sentence.tokens;
    end = MIN(end, first + (count < PIECE_TOKENS ? MIN(PIECE_TOKENS - count, MOST_AT_ONCE) : 1));
    if (tokens->ids[TAGGER_RIVAL])
        return add_tokens(chunker, TAGGER_COUNT, *tokens, first, end);
    chunker->open[TAGGER_RIVAL] = (OpenSpan){};
    return add_tokens(chunker, TAGGER_RIVAL, *tokens, first, end);
}

void chunker_close(Chunker *chunker) {
    static const Tag OUTSIDE[TAGGER_COUNT] = {{EMPTY_ID}};
    if (chunker_has_open_span(chunker))
        step(chunker, TAGGER_COUNT, OUTSIDE, chunker->position);
}

void chunker_drop(Chunker *chunker, uint32_t count) {
    chunker->stretch_count -= count;
    for (size_t i = 0; i < TAGGER_COUNT; i++)
        memmove(chunker->types[i], chunker->types[i] + count, chunker->stretch_count * sizeof(Id));
}

static void translate(Id *type, const Dictionary *from, Dictionary *to) {
    *type = dictionary_intern(to, from->texts.items[*type]);
}

void chunker_translate(Chunker *chunker, const Dictionary *from, Dictionary *to) {
    for (size_t i = 0; i < TAGGER_COUNT; i++) {
        translate(&chunker->open[i].last.type, from, to);
        for (size_t stretch = 0; stretch < chunker->stretch_count; stretch++)
            translate(&chunker->types[i][stretch], from, to);
    }
}
