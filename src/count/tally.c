#include "count/tally.h"

#include "base/number.h"
#include "base/wide.h"

#include <math.h>

enum { RUN = 640 };

void tally_init(Tally *tally, TallySetup setup) {
    *tally = (Tally){
        .setup = setup,
        .paired_rows = setup.grouped,
        .paired_columns = setup.versus,
        /* Each of two classes may have every one of the distinct scores. */
        .scores = {.threshold = setup.threshold, .sketch.budget = 2 * setup.bins},
        .examples = {.wanted = setup.examples, .threshold = setup.threshold},
    };
    dictionary_intern(&tally->vocabulary.labels, text_of(""));
    dictionary_intern(&tally->vocabulary.groups, text_of(""));
}

void tally_clear(Tally *tally) {
    cells_free(&tally->cells);
    cells_free(&tally->ranks);
    scores_clear(&tally->scores);
    examples_clear(&tally->examples);
    tally->bad = 0;
    tally->traits &= ~(unsigned)TRAIT_FRACTIONAL;
}

void tally_free(Tally *tally) {
    tally_clear(tally);
    dictionary_free(&tally->vocabulary.labels);
    dictionary_free(&tally->vocabulary.groups);
    dictionary_free(&tally->score_names);
    pairs_free(&tally->rows);
    pairs_free(&tally->columns);
}

Id tally_row(Tally *tally, Id group, Id truth) {
    return tally->paired_rows ? pairs_intern(&tally->rows, group, truth) : truth;
}

Id tally_column(Tally *tally, Id pred, Id versus) {
    return tally->paired_columns ? pairs_intern(&tally->columns, pred, versus) : pred;
}

size_t tally_row_count(const Tally *tally) {
    return tally->paired_rows ? tally->rows.list.count : tally->vocabulary.labels.texts.count;
}

/* Gives each record's likeliest class, and how many classes came before the true one. */
ALWAYS_INLINE void rank_by_column(Records records, Id *restrict preds, Id *restrict ranks) {
    double own[RUN], highest[RUN];
    Id own_columns[RUN];
    for (size_t i = 0; i < records.count; i++) {
        highest[i] = records.scores[i];
        preds[i] = records.classes[0];
        ranks[i] = own_columns[i] = 0;
    }
    for (Id column = 1; column < records.score_count; column++) {
        const double *const scores = scores_for(records, column);
        const Id class = records.classes[column];
        for (size_t i = 0; i < records.count; i++)
            own_columns[i] = records.truths[i] == class ? column : own_columns[i];
        for (size_t i = 0; i < records.count; i++) {
            preds[i] ^= (preds[i] ^ class) & -(Id)(scores[i] > highest[i]);
            highest[i] = MAX(scores[i], highest[i]);
        }
    }
    for (size_t i = 0; i < records.count; i++)
        own[i] = scores_for(records, own_columns[i])[i];
    for (Id column = 0; column < records.score_count; column++) {
        const double *const scores = scores_for(records, column);
        for (size_t i = 0; i < records.count; i++)
            ranks[i] +=
                (Id)((scores[i] > own[i]) | ((scores[i] == own[i]) & (column < own_columns[i])));
    }
}

BUILD_TWICE(rank_classes, rank_by_column, (Records records, Id *preds, Id *ranks),
            (records, preds, ranks))

static void add_probs(Tally *tally, Records records, const Id *rows, Id *preds) {
    Id ranks[RUN], streams[RUN];
    rank_classes(records, preds, ranks);
    cells_add_many(&tally->ranks, rows, ranks, records.weights, records.count);
    for (size_t c = 0; c < records.score_count; c++) {
        const Id class = records.classes[c];
        for (size_t i = 0; i < records.count; i++)
            streams[i] = stream_of(class, records.truths[i] == class);
        for (size_t i = 0; records.groups && i < records.count; i++)
            streams[i] = stream_of(tally_row(tally, records.groups[i], class), streams[i] % 2);
        scores_add(&tally->scores, streams, scores_for(records, c), records.weights, records.count);
    }
}

static void add_run(Tally *tally, Records records) {
    Id rows[RUN], preds[RUN], others[RUN];
    const Id *const row_ids = records.groups ? rows : records.truths;
    for (size_t i = 0; records.groups && i < records.count; i++)
        rows[i] = tally_row(tally, records.groups[i], records.truths[i]);

    if (records.classes) {
        add_probs(tally, records, row_ids, preds);
        records.preds = preds;
    } else if (records.scores) {
        for (size_t i = 0; i < records.count; i++)
            others[i] = stream_of(row_ids[i], true);
        scores_add(&tally->scores, others, records.scores, records.weights, records.count);
    }
    if (!records.preds)
        return;
    for (size_t i = 0; records.versus && i < records.count; i++)
        others[i] = tally_column(tally, records.preds[i], records.versus[i]);
    cells_add_many(&tally->cells, row_ids, records.versus ? others : records.preds, records.weights,
                   records.count);
}

void tally_add(Tally *tally, Records records) {
    for (size_t at = 0; at < records.count; at += RUN)
        add_run(tally, records_slice(records, at, MIN(RUN, records.count - at)));
}

void tally_note_weights(Tally *tally, const double *weights, size_t count) {
    for (size_t i = 0; i < count && !(tally->traits & TRAIT_FRACTIONAL); i++)
        if (RARELY(is_fraction(weights[i])))
            tally->traits |= TRAIT_FRACTIONAL;
}

void tally_add_aside(Tally *tally, Aside aside) {
    if (aside.truth == NO_ID)
        tally->bad += aside.weight;
    else
        cells_add(&tally->cells, (Cell){tally_row(tally, aside.group, aside.truth),
                                        tally_column(tally, EMPTY_ID, EMPTY_ID), aside.weight});
}

bool tally_admit(Tally *tally, TaskId kind) {
    if (kind == TASK_OPEN || kind == tally->task)
        return true;
    if (tally->task != TASK_OPEN)
        return false;
    tally->task = kind;
    return true;
}

void tally_settle(Tally *tally) {
    scores_settle(&tally->scores);
}

double tally_rescore(Tally *tally, Text *word) {
    if (tally->task != TASK_SCORES)
        return 0;
    Cells labels = tally->cells;
    tally->cells = (Cells){0};
    double words = 0;
    const Cell *cell;
    for (CellWalk walk = {0}; (cell = cells_next(&labels, &walk));) {
        const Pair row = tally_group_and_truth(tally, cell->row);
        const Text pred =
            tally->vocabulary.labels.texts.items[tally_pred_and_versus(tally, cell->column).first];
        const double score = number_parse(pred);
        const Id stream = stream_of(cell->row, true);
        if (row.second == EMPTY_ID || label_means_missing(pred)) {
            tally_add_aside(tally, (Aside){row.first, row.second, cell->weight});
        } else if (isnan(score)) {
            words += cell->weight;
            *word = pred;
        } else {
            scores_add(&tally->scores, &stream, &score, &cell->weight, 1);
        }
    }
    cells_free(&labels);
    tally->bad += ceil(words);
    return words;
}

size_t tally_bytes(const Tally *tally) {
    return dictionary_bytes(&tally->vocabulary.labels) +
           dictionary_bytes(&tally->vocabulary.groups) + pairs_bytes(&tally->rows) +
           pairs_bytes(&tally->columns) + cells_bytes(&tally->cells) + cells_bytes(&tally->ranks) +
           scores_bytes(&tally->scores);
}

/* The empty spelling and the empty group are not the user's. */
Limit tally_limit(const Tally *tally) {
    if (tally->vocabulary.labels.texts.count - 1 > MOST_SPELLINGS)
        return LIMIT_SPELLINGS;
    return tally->vocabulary.groups.texts.count - 1 > MOST_GROUPS ? LIMIT_GROUPS : LIMIT_NONE;
}

const char *limit_message(Limit limit) {
    static const char *const MESSAGES[] = {
        [LIMIT_NONE] = "no limit was reached",
        [LIMIT_SPELLINGS] = "more distinct labels than the limit of 200000, as if ids or free text "
                            "were taken for labels; choose the fields with -f",
        [LIMIT_GROUPS] = "more groups than the limit of 10000, as if ids were taken for groups; "
                         "choose another field with -g",
        [LIMIT_MEMORY] = "the counts need more than the limit of --max-memory; raise it, or check "
                         "the fields with -f",
    };
    return MESSAGES[limit];
}
