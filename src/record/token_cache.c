#include "record/token_cache.h"

enum { RUN = 1024, RUN_FIELDS = 4 * RUN, ROOM = RUN + STEP };

/* Lines of the usual width, and the blank ones among them. */
typedef struct {
    size_t tokens, break_count;
    Cut starts[ROOM], ends[ROOM]; /* of each token's ending */
    uint32_t breaks[ROOM];        /* how many tokens came before each blank line */
} Run;

static size_t count_taggers(const Schema *schema) {
    return schema_field(schema, ROLE_VERSUS)->used ? TAGGER_COUNT : TAGGER_RIVAL;
}

bool token_cache_serves(const StageContext *context, const Stage *stages) {
    const Schema *const schema = context->schema;
    const Layout *const layout = &schema->layout;
    if (!spans_is_first(stages) || !tags_come_singly(schema) || context->wants_quotes ||
        layout->syntax != &TABLE_SYNTAX || layout->dialect.counted || layout->extras.count ||
        schema->keys.count || schema->origin_filters.count || schema->lacks_truth ||
        schema_field(schema, ROLE_WEIGHT)->used || layout->width < count_taggers(schema))
        return false;
    for (size_t i = 0; i < layout->fields.count; i++)
        if (layout_field(layout, i)->used &&
            field_position(*layout_field(layout, i), layout->width) + count_taggers(schema) <
                layout->width)
            return false;
    return true;
}

void token_cache_free(TokenCache *cache) {
    cache_free(&cache->by_text);
    release(cache->endings.items);
    *cache = (TokenCache){};
}

static void learn(TokenCache *cache, Stage *stages, const Batch *line, Text key) {
    Ending ending;
    bool is_plain = line->fate == FATE_RECORD;
    for (size_t i = 0; i < TAGGER_COUNT && is_plain; i++)
        is_plain = spans_accept(stages, ending.ids[i] = batch_id(line, TAGGER_FIELDS[i], 0));
    if (is_plain && cache_search(&cache->by_text, key) == NO_ID &&
        cache_add(&cache->by_text, key, (Id)cache->endings.count))
        APPEND(cache->endings) = ending;
}

/* The general way. `key` is the ending of a single line, if that is to be kept. */
static void decode(TokenCache *cache, Decoder *decoder, Stage *stages, Text lines, Text key) {
    for (rows_start(&decoder->source.rows, lines); decoder_has_rows(decoder);) {
        const Batch batch = decoder_peek(decoder, MOST_ROWS);
        if (key.size)
            learn(cache, stages, &batch, key);
        stage_pass(stages, batch);
        decoder_consume(decoder, batch.count);
    }
}

static bool ends_line(const char *text, Cut cut) {
    return text[cut - 1] == '\n';
}

/* Takes lines from `cuts` on, and returns the cut of the first that does not fit. */
ALWAYS_INLINE const Cut *gather(Run *run, const Schema *schema, size_t width, const char *text,
                                const Cut *cuts, const Cut *end) {
    const size_t first_tag = width - count_taggers(schema);
    size_t tokens = 0, break_count = 0;
    while (cuts < end) {
        if (RARELY(ends_line(text, cuts[1]))) {
            const Text line = {text + cuts[0], cuts[1] - cuts[0] - 1};
            if (line.size && !line_is_empty(schema->layout.dialect, line))
                break;
            run->breaks[break_count++] = (uint32_t)tokens;
            cuts++;
            continue;
        }
        size_t fields = 2;
        while (fields < width && !ends_line(text, cuts[fields]))
            fields++;
        if (RARELY(fields < width || !ends_line(text, cuts[width])))
            break;
        run->starts[tokens] = cuts[first_tag];
        run->ends[tokens++] = cuts[width];
        cuts += width;
    }
    run->tokens = tokens;
    run->break_count = break_count;
    return cuts;
}

/* Counts a run up to the first ending that is not known, and returns that token's number. */
static size_t count_known(const TokenCache *cache, Decoder *decoder, Stage *stages,
                          const char *text, const Run *run) {
    Id found[ROOM + STEP], ids[TAGGER_COUNT][ROOM];
    const Column endings = {text, run->starts, run->ends, 1};
    const size_t taggers = count_taggers(decoder->schema);
    assert(taggers <= TAGGER_COUNT);
    size_t count = run->tokens, break_count = run->break_count;
    if (count && !column_recall(endings, count, &cache->by_text, found)) {
        for (count = 0; count < run->tokens && found[count] != NO_ID;)
            count++;
        while (break_count && run->breaks[break_count - 1] > count)
            break_count--;
    }
    Batch batch = {FATE_RECORD, count, 1};
    for (size_t i = 0; i < taggers; i++) {
        UNROLL for (size_t token = 0; token < count; token++) {
            ids[i][token] = cache->endings.items[found[token]].ids[i];
        }
        batch.ids[TAGGER_FIELDS[i]] = ids[i];
    }
    spans_take_tokens(stages, &batch, run->breaks, break_count);
    decoder->account->by_fate[FATE_RECORD] += count;
    decoder->account->by_fate[FATE_BLANK] += break_count;
    return count;
}

/* Counts the lines whose fields `cuts` has, up to `end`. */
static void absorb_fields(TokenCache *cache, Decoder *decoder, Stage *stages, const char *text,
                          const Cut *cuts, const Cut *end) {
    const Schema *const schema = decoder->schema;
    const size_t width = schema->layout.width;
    while (cuts < end) {
        Run run;
        const Cut *stop = width == 3 ? gather(&run, schema, 3, text, cuts, end)
                                     : gather(&run, schema, width, text, cuts, end);
        const size_t known = count_known(cache, decoder, stages, text, &run);
        Text key = {};
        if (known < run.tokens) {
            key = column_field((Column){text, run.starts, run.ends, 1}, known);
            for (stop = cuts; stop[width] != run.ends[known];)
                stop++;
        } else if (stop == end) {
            return;
        }
        for (cuts = stop + 1; !ends_line(text, *cuts);)
            cuts++;
        const size_t learnt = cache->endings.count;
        decode(cache, decoder, stages, text_between(text + *stop, text + *cuts), key);
        if (key.size &&
            cache->endings.count == learnt) { /* more such lines would each cost a run */
            decode(cache, decoder, stages, text_between(text + *cuts, text + *end), (Text){});
            return;
        }
    }
}

void token_cache_absorb(TokenCache *cache, Decoder *decoder, Stage *stages) {
    const Dialect dialect = decoder->schema->layout.dialect;
    if (!cache->by_text.slots)
        cache_init(&cache->by_text);
    for (Text text = decoder->source.block.text; text.size;) {
        Cut cuts[RUN_FIELDS + 2 * STEP];
        const Extent extent = kernel->split(dialect, text, (Extent){RUN_FIELDS, RUN}, cuts);
        const size_t size =
            extent.records ? cuts[extent.fields] : split_record(dialect, text, true, nullptr);
        if (extent.records && !extent.may_span_lines)
            absorb_fields(cache, decoder, stages, text.bytes, cuts, cuts + extent.fields);
        else
            decode(cache, decoder, stages, (Text){text.bytes, size}, (Text){});
        text = text_after(text, size);
    }
    rows_start(&decoder->source.rows, text_of(""));
}
