#include "base/clock.h"
#include "base/number.h"
#include "count/saved_cases.h"
#include "count/saved_resume.h"
#include "count/saved_scores.h"
#include "scan/fault.h"

#include <math.h>

static const char DAMAGED[] = "damaged counts; --merge and --state read what -F counts wrote";

static const char MIXED[] =
    "counts of labels, of scores and of --probs cannot be combined; settle the kind with -l or -s";

/* The readers of each kind of line return a message, or leave the verdict to `line->sound`. */

static const char *read_totals(SavedLine *line) {
    Ledger *const ledger = &line->loader->ledger;
    const uint64_t version = saved_take_whole(line, &line->key, UINT32_MAX);
    if (version > SAVED_VERSION)
        return "these counts are in a newer format; read them with a newer cmx";
    const Text lines = saved_take_word(line, &line->numbers);
    const bool owed = text_starts_with(lines, "-");
    const int64_t count =
        (int64_t)saved_parse_whole(line, text_after(lines, owed), UINT64_C(1) << 40);
    ledger->lines += owed ? -count : count;
    ledger->checksum += (uint32_t)saved_take_whole(line, &line->numbers, UINT32_MAX);
    line->sound = line->sound && version;
    return nullptr;
}

static const char *read_setup(SavedLine *line) {
    Loader *const loader = line->loader;
    TallySetup setup = loader->tally.setup;
    setup.grouped = saved_take_whole(line, &line->key, 1);
    setup.versus = saved_take_whole(line, &line->key, 1);
    setup.threshold = number_parse(saved_take_word(line, &line->key));
    setup.bins = (size_t)saved_take_whole(line, &line->key, MOST_BINS);
    saved_take_weight(line);
    const char *const conflict = saved_adopt_bins(line, setup.bins);
    if (conflict || !line->sound)
        return conflict;
    if (!loader->ledger.has_setup) {
        loader->ledger.has_setup = true;
        loader->tally.setup = setup;
        loader->tally.scores.setup.threshold = setup.threshold;
        loader->tally.rivalry.scores.setup.threshold = setup.threshold;
    }
    return setup_conflict(loader->tally.setup, setup);
}

static const char *read_keys(SavedLine *line) {
    TallySetup *const known = &line->loader->tally.setup, setup = *known;
    Dictionary names = {};
    setup.key_step = number_parse(saved_take_word(line, &line->key));
    setup.keys = (Texts){};
    while (line->key.bytes && line->sound) {
        const Id name = saved_take_label(line, &names);
        APPEND(setup.keys) = names.texts.items[name];
    }
    saved_take_weight(line);
    line->sound = line->sound && setup.keys.count && setup.key_step >= 0;
    const char *const conflict = line->sound ? setup_conflict(*known, setup) : nullptr;
    if (line->sound && !known->keys.count) {
        known->key_step = setup.key_step;
        known->keys =
            (Texts){arena_allocate(&line->loader->tally.names, setup.keys.count, sizeof(Text))};
        for (size_t i = 0; i < setup.keys.count; i++)
            known->keys.items[known->keys.count++] =
                arena_copy(&line->loader->tally.names, setup.keys.items[i]);
    }
    release(setup.keys.items);
    dictionary_free(&names);
    return conflict;
}

static bool has_lists(TaskId task) {
    return task == TASK_RANKED || TASKS[task].cases != CASE_LABEL;
}

/* Version 1 calls an empty input open too, so that joins any task of that version here, and is
 * checked at the end. */
static const char *read_kind(SavedLine *line) {
    Tally *const tally = &line->loader->tally;
    const Text name = saved_take_word(line, &line->key);
    TaskId task = TASK_OPEN;
    while (task < TASK_COUNT && !text_is(name, TASKS[task].name))
        task++;
    saved_take_weight(line);
    line->sound = line->sound && task < TASK_COUNT;
    if (!line->sound)
        return nullptr;
    if (tally->has_task && task != tally->task && (has_lists(task) || has_lists(tally->task))) {
        Buffer *const message = &line->loader->scratch;
        message->size = 0;
        buffer_printf(message, "counts of %s and of %s cannot be combined; count all alike",
                      TASKS[tally->task].description, TASKS[task].description);
        buffer_add_byte(message, '\0');
        return buffer_text(message).bytes;
    }
    if (task == TASK_OPEN && tally->has_task)
        return nullptr;
    tally->has_task = tally->task != TASK_OPEN;
    return tally_admit(tally, task) ? nullptr : MIXED;
}

static const char *read_trait(SavedLine *line) {
    line->loader->tally.traits |= 1u << saved_take_name(line, SAVED_TRAITS, COUNT_OF(SAVED_TRAITS));
    saved_take_weight(line);
    return nullptr;
}

static const char *read_score_name(SavedLine *line) {
    saved_take_label(line, &line->loader->tally.score_names);
    saved_take_weight(line);
    return nullptr;
}

static const char *read_field(SavedLine *line) {
    saved_take_label(line, &line->loader->tally.field_names);
    saved_take_weight(line);
    return nullptr;
}

static const char *read_unscored(SavedLine *line) {
    const Id row = saved_take_row(line);
    const double weight = saved_take_weight(line);
    if (saved_is_finished(line))
        cells_add(&line->loader->tally.unscored, (Cell){row, 0, weight});
    return nullptr;
}

static const char *read_ignored(SavedLine *line) {
    line->loader->tally.ignored += saved_take_weight(line);
    return nullptr;
}

static const char *read_pending(SavedLine *line) {
    Tally *const tally = &line->loader->tally;
    const Id group = saved_take_label(line, &tally->vocabulary.groups);
    const double count = saved_take_weight(line);
    if (saved_is_finished(line))
        cells_add(&tally->pending, (Cell){group, 0, count});
    return nullptr;
}

static const char *read_last_record(SavedLine *line) {
    Tally *const tally = &line->loader->tally;
    const double at = (double)saved_take_whole(line, &line->key, LATEST_MILLISECOND) / 1000;
    tally->last_record_at = fmax(tally->last_record_at, at);
    saved_take_weight(line);
    return nullptr;
}

static const char *read_bad(SavedLine *line) {
    line->loader->tally.bad += saved_take_weight(line);
    return nullptr;
}

static const char *read_cell(SavedLine *line) {
    Tally *const tally = &line->loader->tally;
    const Id row = saved_take_row(line), pred = saved_take_label(line, &tally->vocabulary.labels);
    const Id column = tally_column(tally, pred, saved_take_label(line, &tally->vocabulary.labels));
    const double weight = saved_take_weight(line);
    if (saved_is_finished(line))
        cells_add(&tally->cells, (Cell){row, column, weight});
    return nullptr;
}

static const char *read_rank(SavedLine *line) {
    const Id row = saved_take_row(line),
             rank = (Id)saved_take_whole(line, &line->key, LONGEST_RECORD);
    const double weight = saved_take_weight(line);
    if (saved_is_finished(line))
        cells_add(&line->loader->tally.ranks, (Cell){row, rank, weight});
    return nullptr;
}

static const struct {
    const char *key;
    const char *(*read)(SavedLine *line);
} READERS[] = {
    {"cell", read_cell},
    {"waiting", saved_read_waiting},
    {"scores", saved_read_scores},
    {"splits", saved_read_splits},
    {"sums", saved_read_sums},
    {"top-scores", saved_read_top_scores},
    {"top-splits", saved_read_top_splits},
    {"top-sums", saved_read_top_sums},
    {"rival-scores", saved_read_rival_scores},
    {"rival-splits", saved_read_rival_splits},
    {"rival-sums", saved_read_rival_sums},
    {"pairs", saved_read_pairs},
    {"joint", saved_read_joint},
    {"case", saved_read_case},
    {"votes", saved_read_votes},
    {"leader", saved_read_leader},
    {"pair-votes", saved_read_pair_votes},
    {"pair-leader", saved_read_pair_leader},
    {"swap", saved_read_swap},
    {"shape", saved_read_shape},
    {"rival-shape", saved_read_rival_shape},
    {"stratum", saved_read_stratum},
    {"total", saved_read_total},
    {"lost-swaps", saved_read_lost_swaps},
    {"keys", read_keys},
    {"rank", read_rank},
    {"bad", read_bad},
    {"ignored", read_ignored},
    {"pending", read_pending},
    {"last-record", read_last_record},
    {"score-name", read_score_name},
    {"trait", read_trait},
    {"kind", read_kind},
    {"setup", read_setup},
    {"field", read_field},
    {"unscored", read_unscored},
    {"log", saved_read_log},
    {"place", saved_read_place},
    {"waiting-class", saved_read_waiting_class},
    {SAVED_MAGIC, read_totals},
};

/* Which lines have groups and rivals is not known until the setup comes, so any may. */
void loader_init(Loader *loader) {
    *loader = (Loader){};
    tally_init(&loader->tally, (TallySetup){.threshold = NAN, .bins = DEFAULT_BINS});
    loader->tally.paired_rows = loader->tally.paired_columns = true;
}

void loader_free(Loader *loader) {
    tally_free(&loader->tally);
    buffer_free(&loader->scratch);
    buffer_free(&loader->half);
}

const char *loader_add(Loader *loader, Text text) {
    text = text_trim(text);
    if (!text.size)
        return nullptr;
    SavedLine line = {.loader = loader, .numbers = text, .sound = true};
    line.key = text_cut(&line.numbers, '\t');
    const Text name = saved_take_word(&line, &line.key);
    if (!text_is(name, SAVED_MAGIC)) {
        loader->ledger.lines--;
        loader->ledger.checksum -= saved_checksum(text);
    }
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        if (text_is(name, READERS[i].key)) {
            const char *const message = READERS[i].read(&line);
            return message ? message : saved_is_finished(&line) ? nullptr : DAMAGED;
        }
    return text_starts_with(name, "x-") ? nullptr
                                        : "not a line of counts that this cmx knows; --merge and "
                                          "--state read what -F counts wrote";
}

/* Whether there are predicted labels that have no scores, where all should. */
static bool lacks_scores(Tally *tally) {
    const Task *const task = &TASKS[tally->task];
    if (!task->has_scores || task->needs_threshold || task->cases != CASE_LABEL)
        return false;
    tally_settle(tally);
    double predicted = 0, scored = 0;
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally->cells, &walk));)
        predicted += tally_pred_and_versus(tally, cell->column).first == EMPTY_ID ||
                             tally_group_and_truth(tally, cell->row).second == EMPTY_ID
                         ? 0
                         : cell->weight;
    for (CellWalk walk = {}; (cell = cells_next(&tally->ranks, &walk));)
        scored += cell->weight;
    const Scores *const scores = task->has_confidence ? &tally->confidences.scores : &tally->scores;
    for (size_t i = 0; task->reads_label && i < scores->streams.count; i++)
        scored += stream_weight(&scores->streams.items[i]) / (task->has_confidence ? 2 : 1);
    return predicted > scored * (1 + 1e-9);
}

const char *loader_check(Loader *loader) {
    if (loader->ledger.lines > 0)
        return "the counts are cut off: lines are missing; write them again";
    if (loader->ledger.lines < 0)
        return "the counts have more lines than their totals declare: a totals line is missing, or "
               "lines came twice";
    if (loader->ledger.checksum)
        return "the counts do not match their checksum: a line was cut off or changed";
    return lacks_scores(&loader->tally) ? MIXED : trait_conflict(loader->tally.traits);
}
