#include "record/line_cache.h"

/* A miss costs about as much as HITS_TO_PAY hits save. */
enum {
    RUN = 1024,
    WIDEST_PIECE = 16,
    MOST_COMBINATIONS = 256,
    HITS_TO_PAY = 100,
    LONGEST_REST = 4096
};

void line_cache_flush(LineCache *cache, LineAccount *account, Stage *stages) {
    const Batch all = store_batch(&cache->store);
    for (size_t i = 0; i < cache->kept.count; i++) {
        const KeptLine kept = cache->kept.items[i];
        Batch line = batch_slice(all, i, 1);
        line.fate = kept.fate;
        line.times = (double)cache->repeats[kept.piece];
        account->by_fate[kept.fate] += cache->repeats[kept.piece];
        if (line.times > 0)
            stage_pass(stages, line);
    }
    memset(cache->repeats, 0, cache->pieces.count * sizeof *cache->repeats);
}

void line_cache_free(LineCache *cache) {
    for (size_t piece = 0; piece < cache->pieces.count; piece++)
        assert(!cache->repeats[piece]);
    cache_free(&cache->pieces);
    store_free(&cache->store);
    release(cache->kept.items);
    cache->kept.items = nullptr;
    cache->kept.count = cache->kept.capacity = cache->longest_piece = 0;
    cache->hits = cache->misses = 0;
}

/* Takes as many lines at a time as keeps the pieces short and few. */
static size_t choose_lines_per_piece(const LineCache *cache) {
    size_t lines = 1;
    for (size_t combinations = cache->pieces.count;
         (lines + 1) * cache->longest_piece <= WIDEST_PIECE &&
         (combinations *= cache->pieces.count) <= MOST_COMBINATIONS;)
        lines++;
    return lines;
}

/* Counts a piece that the look-up missed, and keeps it if its fate can never change. False if this
 * way is no good for it. */
static bool learn(LineCache *cache, Decoder *decoder, Stage *stages, Text key) {
    const Id known = cache_search(&cache->pieces, key), id = (Id)cache->pieces.count;
    if (known != NO_ID) {
        cache->repeats[known]++;
        return true;
    }
    const Text piece = {key.bytes, key.size + 1};
    if (piece.size > CACHE_LONGEST || id == MOST_PIECES ||
        whole_records(decoder->schema->layout.dialect, piece, false) != piece.size)
        return false;
    const size_t first = cache->kept.count;
    const uint64_t inner = decoder->account->inner;
    bool keeps = true;
    for (rows_start(&decoder->source.rows, piece); decoder_has_rows(decoder);) {
        const Batch line = decoder_peek(decoder, 1);
        keeps = keeps && line.fate != FATE_BAD && line.fate != FATE_COMMENT &&
                store_fits(&cache->store, &line);
        if (keeps) {
            store_add(&cache->store, &line);
            APPEND(cache->kept) = (KeptLine){id, line.fate};
        }
        stage_pass(stages, line);
        decoder_consume(decoder, 1);
    }
    if (keeps && decoder->account->inner == inner && cache_add(&cache->pieces, key, id))
        cache->longest_piece = MAX(cache->longest_piece, piece.size);
    else
        cache->kept.count = cache->store.count = first;
    cache->misses++;
    return true;
}

/* Counts one run of pieces off `*text`. False to give up. */
static bool absorb_run(LineCache *cache, Decoder *decoder, Stage *stages, Text *text) {
    Cut cuts[RUN + 2 * STEP];
    Id ids[RUN + STEP];
    const size_t lines = kernel->split(WHOLE_LINES, *text, (Extent){RUN, RUN}, cuts).records;
    const size_t stride = MIN(cache->lines_per_piece, lines), count = lines / stride;
    const Column pieces = {text->bytes, cuts, cuts + stride, stride};
    size_t done = 0;
    if (column_recall(pieces, count, &cache->pieces, ids)) {
        UNROLL for (; done < count; done++) {
            cache->repeats[ids[done]]++;
        }
    } else {
        for (; done < count; done++)
            if (ids[done] != NO_ID)
                cache->repeats[ids[done]]++;
            else if (!learn(cache, decoder, stages, column_field(pieces, done)))
                break;
    }
    cache->hits += done;
    *text = text_after(*text, cuts[done * stride]);

    /* Few lines that repeat soon show it; many would take long to learn and never pay. */
    const bool is_hopeless = cache->misses > MOST_COMBINATIONS &&
                             (cache->hits < 2 * cache->misses || cache->misses > 2 * MOST_PIECES);
    return done == count && !is_hopeless;
}

Text line_cache_absorb(LineCache *cache, Decoder *decoder, Stage *stages) {
    Text text = decoder->source.block.text;
    if (cache->rest) {
        cache->rest--;
        return text;
    }
    if (!cache->pieces.slots) {
        cache_init(&cache->pieces);
        cache->lines_per_piece = 1;
    }
    while (text.size) {
        if (!absorb_run(cache, decoder, stages, &text)) {
            const bool paid = cache->hits > HITS_TO_PAY * (cache->misses + 1);
            cache->rest = cache->next_rest = paid ? 0 : MIN(8 * cache->next_rest + 8, LONGEST_REST);
            line_cache_flush(cache, decoder->account, stages);
            line_cache_free(cache);
            break;
        }
        if (cache->lines_per_piece == 1 && cache->hits > 16 * RUN && cache->pieces.count)
            cache->lines_per_piece = choose_lines_per_piece(cache);
    }
    return text;
}
