/* Writes a tally as saved counts. */
#include "base/numeral.h"
#include "count/packed.h"
#include "count/saved_resume.h"

#include <math.h>

const char *const SAVED_TRAITS[] = {
    "weighted", "fractional", "order-assumed", "order-other", "score-by-name", "vouched",
    "partial",  "logits",     "truthless",     "unrounded",   "late",
};

const char *const SAVED_TOTALS[] = {
    [TOTAL_CASES] = "cases",
    [TOTAL_TOKENS] = "tokens",
    [TOTAL_RIGHT_TOKENS] = "right-tokens",
    [TOTAL_WRONG_EDGES] = "wrong-edges",
    [TOTAL_RIVAL_RIGHT_TOKENS] = "rival-right-tokens",
    [TOTAL_ONLY_OURS] = "only-ours",
    [TOTAL_ONLY_RIVAL] = "only-rival",
    [TOTAL_UNANSWERED] = "unanswered",
    [TOTAL_RIVAL_UNANSWERED] = "rival-unanswered",
    [TOTAL_MISSING] = "missing",
};

static void start_group(Writer *writer, const char *key, Id group) {
    buffer_add_string(&writer->lines, key);
    writer_add_label(writer, writer->tally->vocabulary.groups.texts.items[group]);
}

static void start_row(Writer *writer, const char *key, Id row) {
    const Pair pair = tally_group_and_truth(writer->tally, row);
    start_group(writer, key, pair.first);
    writer_add_spelling(writer, pair.second);
}

static void start_stream(Writer *writer, const char *key, Id stream) {
    const Tally *const tally = writer->tally;
    if (writer->scores != &tally->confidences.scores) {
        buffer_add_string(&writer->lines, writer->scores == &tally->scores ? "" : "rival-");
        start_row(writer, key, stream / 2);
    } else {
        const Pair pair = tally->confidences.keys.list.items[stream / 2];
        buffer_add_string(&writer->lines, "top-");
        start_row(writer, key, pair.first);
        writer_add_spelling(writer, pair.second);
    }
    writer_add_number(writer, ' ', stream % 2);
}

static void write_names(Writer *writer, const char *key, const Dictionary *names) {
    for (size_t i = 0; i < names->texts.count; i++) {
        buffer_add_string(&writer->lines, key);
        writer_add_label(writer, names->texts.items[i]);
        writer_end_with(writer, 1);
    }
}

static void write_count(Writer *writer, const char *key, double count) {
    if (count > 0) {
        buffer_add_string(&writer->lines, key);
        writer_end_with(writer, count);
    }
}

static void write_facts(Writer *writer, bool merged) {
    const Tally *const tally = writer->tally;
    const TallySetup setup = tally->setup;
    if (writer->ledger.has_setup) {
        buffer_printf(&writer->lines, "setup %d %d %s %zu", setup.grouped, setup.versus,
                      numeral_exact(setup.threshold).string, setup.bins);
        writer_end_with(writer, 1);
    }
    if (setup.keys.count) {
        buffer_printf(&writer->lines, "keys %s", numeral_exact(setup.key_step).string);
        for (size_t i = 0; i < setup.keys.count; i++)
            writer_add_label(writer, setup.keys.items[i]);
        writer_end_with(writer, 1);
    }
    if (tally->has_task) {
        buffer_printf(&writer->lines, "kind %s", TASKS[tally->task].name);
        writer_end_with(writer, 1);
    }

    /* One run may read files of both sorts on purpose; only separate shards are suspect. */
    const unsigned orders = TRAIT_ORDER_ASSUMED | TRAIT_ORDER_OTHER;
    const unsigned traits =
        !merged && trait_conflict(tally->traits) ? tally->traits & ~orders : tally->traits;
    for (size_t bit = 0; bit < COUNT_OF(SAVED_TRAITS); bit++)
        if (traits >> bit & 1) {
            buffer_printf(&writer->lines, "trait %s", SAVED_TRAITS[bit]);
            writer_end_with(writer, 1);
        }
    write_names(writer, "score-name", &tally->score_names);
    write_names(writer, "field", &tally->field_names);
    write_count(writer, "bad", tally->bad);
    write_count(writer, "ignored", tally->ignored);
    if (tally->last_record_at > 0) {
        buffer_printf(&writer->lines, "last-record %.0f", 1000 * tally->last_record_at);
        writer_end_with(writer, 1);
    }
}

static void write_cells(Writer *writer) {
    const Tally *const tally = writer->tally;
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally->cells, &walk));) {
        const Pair column = tally_pred_and_versus(tally, cell->column);
        start_row(writer, "cell", cell->row);
        writer_add_spelling(writer, column.first);
        writer_add_spelling(writer, column.second);
        writer_end_with(writer, cell->weight);
    }
    for (CellWalk walk = {}; (cell = cells_next(&tally->ranks, &walk));) {
        start_row(writer, "rank", cell->row);
        writer_add_number(writer, ' ', cell->column);
        writer_end_with(writer, cell->weight);
    }
    for (CellWalk walk = {}; (cell = cells_next(&tally->unscored, &walk));) {
        start_row(writer, "unscored", cell->row);
        writer_end_with(writer, cell->weight);
    }
    for (CellWalk walk = {}; (cell = cells_next(&tally->pending, &walk));) {
        start_group(writer, "pending", cell->row);
        writer_end_with(writer, cell->weight);
    }
}

static bool is_split(ScoreRange range, unsigned dropped_bits) {
    return range.high - range.low + 1 != UINT64_C(1) << dropped_bits;
}

static void write_ranges(void *context, unsigned dropped_bits, const ScoreRange *ranges,
                         size_t count) {
    Writer *const writer = context;
    for (size_t first = 0, i = 0; first < count; first = i) {
        const bool are_splits = is_split(ranges[first], dropped_bits);
        start_stream(writer, are_splits ? "splits" : "scores", writer->stream);
        buffer_printf(&writer->lines, " %zu %u", writer->tally->setup.bins, dropped_bits);
        for (; i < MIN(first + CELLS_PER_LINE, count) &&
               is_split(ranges[i], dropped_bits) == are_splits;
             i++) {
            writer_add_whole(writer, i == first ? '\t' : ' ',
                             ranges[i].low >> (are_splits ? 0 : dropped_bits));
            if (are_splits)
                writer_add_whole(writer, ' ', ranges[i].high);
            writer_add_number(writer, ' ', ranges[i].weight);
        }
        writer_end_line(writer);
    }
}

static void write_scores(Writer *writer, const Scores *scores) {
    writer->scores = scores;
    for (writer->stream = 0; writer->stream < scores->streams.count; writer->stream++) {
        const Stream *stream = &scores->streams.items[writer->stream];
        if (stream_is_empty(stream))
            continue;
        Stream opened = {};
        if (stream->packed) {
            stream_merge(&opened, scores->setup, stream);
            packed_open(&opened, scores->setup);
            stream = &opened;
        }
        const Sums sums = stream_sums(stream, scores->setup.threshold);
        start_stream(writer, "sums", writer->stream);
        for (size_t i = 0; i < SUM_COUNT; i++)
            writer_add_number(writer, i ? ' ' : '\t', sum_value(sums.of[i]));
        writer_end_line(writer);
        stream_visit(stream, write_ranges, writer);
        stream_free(&opened);
    }
}

static void add_answer(Writer *writer, Id answer) {
    if (answer_is_score(answer))
        buffer_printf(&writer->lines, " %%s%u", answer_reached(answer));
    else
        writer_add_spelling(writer, answer);
}

static void end_with_poll(Writer *writer, const Votes *votes, size_t poll) {
    writer_add_whole(writer, ' ', poll);
    writer_add_number(writer, '\t', votes->polls[poll].sums.weight);
    for (size_t bit = 0; bit < POLL_BITS; bit++)
        writer_add_number(writer, ' ', votes->polls[poll].sums.ones[bit]);
    writer_end_line(writer);
}

static void add_pair(Writer *writer, char before, ScorePair pair) {
    writer_add_whole(writer, before, key_of(pair.scores[0]));
    writer_add_whole(writer, ' ', key_of(pair.scores[1]));
    writer_add_number(writer, ' ', pair.weight);
}

static void write_pair_votes(Writer *writer, Id row, const ScorePairs *pairs) {
    for (size_t poll = 0; pairs->votes.polls && poll < POLLS; poll++) {
        if (pairs->votes.polls[poll].sums.weight > 0) {
            start_row(writer, "pair-votes", row);
            end_with_poll(writer, &pairs->votes, poll);
        }
        const ScorePair leader = score_pairs_leader(pairs, poll);
        if (leader.weight > 0) {
            start_row(writer, "pair-leader", row);
            add_pair(writer, '\t', leader);
            writer_end_line(writer);
        }
    }
}

static void write_pairs(Writer *writer, Id row, const ScorePairs *pairs) {
    for (size_t i = 0, written = 0; i < pairs->slot_count; i++) {
        const ScorePair pair = pairs->slots[i];
        if (pair.weight == 0)
            continue;
        const bool opens = written++ % CELLS_PER_LINE == 0;
        if (opens) {
            start_row(writer, "pairs", row);
            writer_add_number(writer, ' ', pairs->thinning);
        }
        add_pair(writer, opens ? '\t' : ' ', pair);
        if (written % CELLS_PER_LINE == 0 || written == pairs->count)
            writer_end_line(writer);
    }
    write_pair_votes(writer, row, pairs);
}

static void write_rivalry(Writer *writer, const Rivalry *rivalry) {
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&rivalry->cells, &walk));) {
        start_row(writer, "joint", cell->row);
        add_answer(writer, rivalry->answers.list.items[cell->column].first);
        add_answer(writer, rivalry->answers.list.items[cell->column].second);
        writer_end_with(writer, cell->weight);
    }
    write_scores(writer, &rivalry->scores);
    for (Id row = 0; row < rivalry->pairs.count; row++)
        write_pairs(writer, row, &rivalry->pairs.items[row]);
}

static void write_shapes(Writer *writer, const char *key, const Cells *shapes) {
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(shapes, &walk));) {
        const SetShape shape = cases_shape(&writer->tally->cases, cell->column);
        start_group(writer, key, cell->row);
        writer_add_whole(writer, ' ', shape.hits);
        writer_add_whole(writer, ' ', shape.missed);
        writer_add_whole(writer, ' ', shape.spurious);
        writer_end_with(writer, cell->weight);
    }
}

static void write_sample(Writer *writer, const CaseSample *sample) {
    for (size_t i = 0; i < sample->strata.count; i++) {
        const Stratum *const stratum = &sample->strata.items[i];
        start_group(writer, "stratum", stratum->group);
        writer_add_whole(writer, ' ', stratum->kind);
        writer_add_whole(writer, ' ', stratum->ceiling);
        writer_end_with(writer, stratum->weight);
    }
    for (size_t i = 0; i < sample->cases.count; i++) {
        const CaseCopy one = case_sample_copy(sample, &sample->cases.items[i]);
        start_group(writer, one.is_leader ? "leader" : "case", one.group);
        writer_add_whole(writer, ' ', one.sentence.tokens);
        writer_add_whole(writer, ' ', one.sentence.right_tokens);
        writer_add_whole(writer, ' ', one.sentence.rival_right_tokens);
        writer_add_whole(writer, ' ', one.sentence.wrong_edges);
        for (size_t at = 0; at < one.item_count; at++) {
            writer_add_spelling(writer, one.items[at].truth);
            writer_add_spelling(writer, one.items[at].pred);
            writer_add_spelling(writer, one.items[at].versus);
        }
        writer_end_with(writer, one.weight);
    }
    for (size_t poll = 0; sample->votes.polls && poll < POLLS; poll++)
        if (sample->votes.polls[poll].sums.weight > 0) {
            buffer_add_string(&writer->lines, "votes");
            end_with_poll(writer, &sample->votes, poll);
        }
}

static void write_cases(Writer *writer, const Cases *cases) {
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&cases->totals, &walk));) {
        start_group(writer, "total", cell->row);
        writer_add_label(writer, text_of(SAVED_TOTALS[cell->column]));
        writer_end_with(writer, cell->weight);
    }
    write_shapes(writer, "shape", &cases->shapes);
    write_shapes(writer, "rival-shape", &cases->rival_shapes);
    for (CellWalk walk = {}; (cell = cells_next(&cases->swaps, &walk));) {
        start_row(writer, "swap", cell->row);
        writer_add_spelling(writer, cell->column);
        writer_end_with(writer, cell->weight);
    }
    if (cases->lacks_swaps) {
        buffer_add_string(&writer->lines, "lost-swaps");
        writer_end_with(writer, 1);
    }
    write_sample(writer, &cases->sample);
}

void saved_write(Buffer *out, const Tally *tally, const Ledger *ledger,
                 const Resumption *resumption) {
    Writer writer = {
        .tally = tally, .out = out, .ledger = ledger ? *ledger : (Ledger){.has_setup = true}};
    write_facts(&writer, ledger);
    write_cells(&writer);
    write_cases(&writer, &tally->cases);
    write_scores(&writer, &tally->scores);
    write_scores(&writer, &tally->confidences.scores);
    write_rivalry(&writer, &tally->rivalry);
    if (resumption)
        saved_write_resumption(&writer, resumption);
    writer_finish(&writer);
}
