/* TokenCache: the fast path for a token a line. The words seldom repeat, but the tags that end the
 * lines do. So each such ending is decoded once and kept, and the stage of spans gets many
 * sentences at a time. Any other line goes through the decoder. A zeroed one is ready. */
#ifndef CMX_RECORD_TOKEN_CACHE_H
#define CMX_RECORD_TOKEN_CACHE_H

#include "record/spans.h"

typedef struct {
    Id ids[TAGGER_COUNT];
} Ending;

typedef struct {
    TextCache by_text;
    LIST(Ending) endings;
} TokenCache;

/* Whether lines end with their tags, and nothing else is wanted of them. */
bool token_cache_serves(const StageContext *context, const Stage *stages);

/* Counts all of the decoder's block. */
void token_cache_absorb(TokenCache *cache, Decoder *decoder, Stage *stages);

/* Leaves it ready. */
void token_cache_free(TokenCache *cache);

#endif
