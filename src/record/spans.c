#include "record/spans.h"

#include "record/meeting.h"
#include "record/pairing.h"

enum { MOST_WAITING_PIECES = 256 };

/* Sentences that have ended. Their stretches are the chunker's first. None waits between batches.
 */
typedef struct {
    size_t count;
    Sentence sentences[MOST_WAITING_PIECES];
    uint32_t starts[MOST_WAITING_PIECES + 1];
    Id groups[MOST_WAITING_PIECES];
    double weights[MOST_WAITING_PIECES];
} Ended;

typedef struct {
    Stage stage;
    const StageContext *context;
    OpenSentence *sentence;
    LIST(Tag) tags; /* by spelling */
    ptrdiff_t word_column;
    LIST(Id) no_tags; /* EMPTY_ID, for each token of a list that is missing */
    uint64_t ignored; /* tokens that the next stage has yet to hear of */
    Ended pieces;
} SpanStage;

static void learn_tags(SpanStage *self) {
    const StageContext *const context = self->context;
    const Folding folding = context->schema->folding;
    Dictionary *const labels = &context->vocabulary->labels;
    while (self->tags.count < labels->texts.count) {
        const Text spelling = labels->texts.items[self->tags.count];
        const Tag tag = tag_parse(spelling, folding, &context->options->ignored, labels);
        APPEND(self->tags) = tag;
        self->sentence->chunker.scheme.has_ends |= tag_shows_end(spelling, folding);
    }
}

static void pass_pieces(SpanStage *self) {
    OpenSentence *const sentence = self->sentence;
    Ended *const pieces = &self->pieces;
    if (!pieces->count)
        return;
    Batch batch = {FATE_RECORD, pieces->count, 1, .sentences = pieces->sentences};
    for (size_t i = 0; i < (sentence->has_rival ? TAGGER_COUNT : TAGGER_RIVAL); i++)
        batch.lists[TAGGER_FIELDS[i]] = (Lists){pieces->starts, sentence->chunker.types[i]};
    batch.ids[IDS_GROUP] = sentence->has_group ? pieces->groups : nullptr;
    batch.weights = sentence->has_weight ? pieces->weights : nullptr;
    Passage quote;
    if (self->context->wants_quotes) {
        assert(pieces->count == 1);
        quote = quoter_take(&sentence->quoter);
        batch.quotes = &quote;
    }
    stage_pass(self->stage.next, batch);
    chunker_drop(&sentence->chunker, pieces->starts[pieces->count]);
    pieces->count = 0;
}

/* Keeps the order of lines, which a window goes by. */
static void pass_other(SpanStage *self, Batch batch) {
    pass_pieces(self);
    stage_pass(self->stage.next, batch);
}

static void end_piece(SpanStage *self) {
    Chunker *const chunker = &self->sentence->chunker;
    Ended *const pieces = &self->pieces;
    pieces->sentences[pieces->count] = chunker->sentence;
    pieces->groups[pieces->count] = self->sentence->group;
    pieces->weights[pieces->count] = self->sentence->weight;
    pieces->starts[++pieces->count] = chunker->stretch_count;
    chunker->sentence = (Sentence){};
    if (pieces->count == MOST_WAITING_PIECES || chunker->stretch_count > MOST_PIECE_STRETCHES ||
        self->context->wants_quotes)
        pass_pieces(self);
}

static void end_sentence(SpanStage *self) {
    Chunker *const chunker = &self->sentence->chunker;
    chunker_close(chunker);
    if (chunker->sentence.tokens)
        end_piece(self);
}

static void begin_sentence(OpenSentence *sentence, const Batch *batch, size_t line) {
    sentence->has_group = batch->ids[IDS_GROUP];
    sentence->has_weight = batch->weights;
    sentence->group = batch_id(batch, IDS_GROUP, line);
    sentence->weight = batch->weights ? batch->weights[line] : 1;
}

/* An empty `excerpt` stands for the line. A line that has waited in a join has only its id left. */
static void reject(SpanStage *self, const Batch *batch, size_t line, Tagger tagger, Fault fault,
                   Text excerpt) {
    const StageContext *const context = self->context;
    Source *source = batch->source;
    const char *name = source ? source->name : context->source->name;
    if (tagger == TAGGER_TRUTH && context->pairing) {
        name = context->pairing->truths.source.name;
        source = context->pairing->is_by_id ? nullptr : &context->pairing->truths.source;
    }
    const Text text = source            ? rows_line(&source->rows, batch->row + line)
                      : batch->id_texts ? batch->id_texts[batch->row + line]
                                        : text_of("");
    account_describe(context->account, name, source ? source_line(source, text.bytes) : 0, fault,
                     excerpt.size ? excerpt : text_trim(text));
    pass_other(self, (Batch){FATE_BAD, 1, 1});
}

/* The file of --against tells of its own bad lines, which leave ours with no partner. */
static bool drops_rival(SpanStage *self, Tagger tagger, Tokens *tokens) {
    Meeting *const meeting = self->context->options->meeting;
    if (tagger != TAGGER_RIVAL || !meeting)
        return false;
    meeting_give_up(meeting, OBSTACLE_FATES);
    tokens->ids[TAGGER_RIVAL] = nullptr;
    return true;
}

/* Rejects the line if that token has a bad tag. */
static bool check_token(SpanStage *self, const Batch *batch, size_t line, Tokens *tokens,
                        size_t token) {
    for (Tagger i = TAGGER_TRUTH; i < TAGGER_COUNT && tokens->ids[i]; i++) {
        const Id id = tokens->ids[i][token];
        if (RARELY(tokens->tags[id].traits & TAG_BAD) && !drops_rival(self, i, tokens)) {
            reject(self, batch, line, i, FAULT_TAG,
                   self->context->vocabulary->labels.texts.items[id]);
            return false;
        }
    }
    return true;
}

/* Leaves the token out if its truth is missing or ignored. */
static bool sets_aside(SpanStage *self, const Batch *batch, size_t line, const Tokens *tokens,
                       size_t token) {
    const unsigned traits = tokens->tags[tokens->ids[TAGGER_TRUTH][token]].traits;
    self->ignored += (traits & TAG_IGNORED) != 0;
    if (traits & TAG_MISSING) {
        constexpr Id NO_TRUTH = EMPTY_ID;
        const Batch one = batch_slice(*batch, line, 1);
        pass_other(self, (Batch){FATE_ASIDE, 1, 1,
                                 .ids = {[IDS_TRUTH] = &NO_TRUTH, [IDS_GROUP] = one.ids[IDS_GROUP]},
                                 .weights = one.weights});
    }
    return traits & (TAG_IGNORED | TAG_MISSING);
}

/* Where the lines from `first` on stop having the sentence's group and weight. */
static size_t end_of_run(const OpenSentence *sentence, const Batch *batch, size_t first,
                         size_t last) {
    if (!batch->ids[IDS_GROUP] && !batch->weights)
        return last;
    const size_t most = MIN(last, first + PIECE_TOKENS);
    while (first < most && batch_id(batch, IDS_GROUP, first) == sentence->group &&
           (!batch->weights || batch->weights[first] == sentence->weight))
        first++;
    return first;
}

/* The lines from `line` up to `last`, among which there is no break. */
static void take_tokens(SpanStage *self, const Batch *batch, size_t line, size_t last) {
    OpenSentence *const sentence = self->sentence;
    Chunker *const chunker = &sentence->chunker;
    Tokens tokens = {{batch->ids[IDS_TRUTH], batch->ids[IDS_PRED], batch->ids[IDS_VERSUS]},
                     self->tags.items};
    while (line < last) {
        if (sets_aside(self, batch, line, &tokens, line) ||
            !check_token(self, batch, line, &tokens, line)) {
            line++;
            continue;
        }
        if (batch_id(batch, IDS_GROUP, line) != sentence->group)
            end_sentence(self);
        if (!chunker->sentence.tokens)
            begin_sentence(sentence, batch, line);
        const size_t end = end_of_run(sentence, batch, line, last);
        if (end == line) {
            reject(self, batch, line++, TAGGER_PRED, FAULT_SENTENCE_WEIGHT, text_of(""));
            continue;
        }
        if (chunker_is_full(chunker))
            end_piece(self);
        sentence->has_rival = tokens.ids[TAGGER_RIVAL];
        const size_t next = chunker_add(chunker, &tokens, line, end);
        for (; self->context->wants_quotes && line < next; line++)
            quoter_add(&sentence->quoter, batch, line, self->word_column);
        line = next;
    }
}

static const Id *no_tags(SpanStage *self, size_t count) {
    while (self->no_tags.count <= count)
        APPEND(self->no_tags) = EMPTY_ID;
    return self->no_tags.items;
}

/* Fills in `tokens` and their `count`, unless the line is bad. */
static bool read_lists(SpanStage *self, const Batch *batch, size_t line, Tokens *tokens,
                       size_t *count) {
    const uint32_t *const truth_starts = batch->lists[IDS_TRUTH].starts + line;
    *count = truth_starts[1] - truth_starts[0];
    for (Tagger i = TAGGER_TRUTH; i < TAGGER_COUNT && batch->lists[TAGGER_FIELDS[i]].starts; i++) {
        const Lists lists = batch->lists[TAGGER_FIELDS[i]];
        const size_t length = lists.starts[line + 1] - lists.starts[line];
        tokens->ids[i] = lists.ids + lists.starts[line];
        if (length == 1 && *tokens->ids[i] == EMPTY_ID) {
            tokens->ids[i] = no_tags(self, *count);
        } else if (length != *count && !drops_rival(self, i, tokens)) {
            reject(self, batch, line, TAGGER_PRED, FAULT_TAG_COUNT, text_of(""));
            return false;
        }
    }
    for (size_t token = 0; token < *count; token++)
        if (!(tokens->tags[tokens->ids[TAGGER_TRUTH][token]].traits & TAG_IGNORED) &&
            !check_token(self, batch, line, tokens, token))
            return false;
    return true;
}

static void take_list(SpanStage *self, const Batch *batch, size_t line) {
    OpenSentence *const sentence = self->sentence;
    Tokens tokens = {.tags = self->tags.items};
    size_t count;
    if (!read_lists(self, batch, line, &tokens, &count))
        return;
    begin_sentence(sentence, batch, line);
    sentence->has_rival = tokens.ids[TAGGER_RIVAL];
    for (size_t token = 0; token < count;) {
        if (sets_aside(self, batch, line, &tokens, token)) {
            token++;
            continue;
        }
        if (chunker_is_full(&sentence->chunker))
            end_piece(self);
        if (self->context->wants_quotes && !sentence->chunker.sentence.tokens)
            quoter_add(&sentence->quoter, batch, line, WHOLE_LINE);
        token = chunker_add(&sentence->chunker, &tokens, token, count);
    }
    end_sentence(self);
}

static void end_batch(SpanStage *self) {
    pass_pieces(self);
    if (self->ignored)
        pass_other(self, (Batch){FATE_UNWANTED, (size_t)self->ignored, 1});
    self->ignored = 0;
}

static void take(Stage *stage, Batch batch) {
    SpanStage *const self = (SpanStage *)stage;
    const bool has_lists = batch.lists[IDS_TRUTH].starts;
    if (batch.fate == FATE_BLANK || batch.fate == FATE_HEADER) {
        end_sentence(self);
        pass_pieces(self);
        return;
    }
    if (batch.fate > FATE_ASIDE || (batch.fate == FATE_ASIDE && has_lists)) {
        stage_pass(stage->next, batch);
        return;
    }
    assert(batch.times == 1);
    learn_tags(self);
    for (size_t line = 0; has_lists && line < batch.count; line++)
        take_list(self, &batch, line);
    if (!has_lists)
        take_tokens(self, &batch, 0, batch.count);
    end_batch(self);
}

bool spans_is_first(const Stage *stages) {
    return stages->take == take;
}

bool spans_accept(Stage *stage, Id spelling) {
    SpanStage *const self = (SpanStage *)stage;
    learn_tags(self);
    return !(self->tags.items[spelling].traits & TAG_BAD);
}

void spans_take_tokens(Stage *stage, const Batch *tokens, const uint32_t *breaks, size_t count) {
    assert(spans_is_first(stage));
    SpanStage *const self = (SpanStage *)stage;
    learn_tags(self);
    size_t first = 0;
    for (size_t i = 0; i < count; first = breaks[i++]) {
        take_tokens(self, tokens, first, breaks[i]);
        end_sentence(self);
    }
    take_tokens(self, tokens, first, tokens->count);
    end_batch(self);
}

static void close_stage(Stage *stage) {
    SpanStage *const self = (SpanStage *)stage;
    release(self->tags.items);
    release(self->no_tags.items);
}

void sentence_translate(OpenSentence *sentence, const Vocabulary *from, Vocabulary *to) {
    chunker_translate(&sentence->chunker, &from->labels, &to->labels);
    sentence->group =
        sentence_is_open(sentence)
            ? dictionary_intern(&to->groups, from->groups.texts.items[sentence->group])
            : EMPTY_ID;
}

void spans_wipe_document_starts(Block *block) {
    static const char MARK[] = "-DOCSTART-";
    if (!block->text.size)
        return;
    char *const start = block->memory.bytes + (block->text.bytes - block->memory.bytes);
    char *const end = start + block->text.size;
    for (char *at = start + 1; at < end && (at = memchr(at, MARK[1], (size_t)(end - at))); at++) {
        if (!text_starts_with(text_between(at - 1, end), MARK))
            continue;
        while (at > start && at[-1] != '\n')
            at--;
        while (*at != '\n')
            *at++ = ' ';
    }
}

static bool opening_shows_ends(const Schema *schema) {
    for (size_t i = 0; i < schema->labels.texts.count; i++)
        if (tag_shows_end(schema->labels.texts.items[i], schema->folding))
            return true;
    return false;
}

Stage *spans_open(const StageContext *context) {
    const Schema *const schema = context->schema;
    if (TASKS[schema->task].cases != CASE_SENTENCE)
        return nullptr;
    Chunker *const chunker = &context->sentence->chunker;
    chunker->is_strict = schema->task == TASK_STRICT_SPANS;
    chunker->scheme.has_ends |=
        opening_shows_ends(schema) ||
        (context->pairing && opening_shows_ends(context->pairing->truths.schema));
    const unsigned needs = NEEDS_LINES | (tags_come_singly(schema) ? NEEDS_SENTENCES : 0) |
                           (context->options->is_paced ? NEEDS_ORDER : 0);
    SpanStage *const self = allocate(1, sizeof *self);
    *self = (SpanStage){{take, close_stage, needs},
                        context,
                        context->sentence,
                        .word_column = quoter_find_words(schema)};
    return &self->stage;
}
