#include "count/saved.h"

#include "base/number.h"
#include "scan/fault.h"

#include <math.h>

static const char DAMAGED[] = "damaged counts; --merge and --state read what -F counts wrote";

static const char MIXED[] =
    "counts of labels, of scores and of --probs cannot be combined; settle the kind with -l or -s";

/* The words of a line's key and of its numbers, and whether all that were taken made sense. */
typedef struct {
    Loader *loader;
    Text key, numbers;
    bool sound;
} Line;

static Text take_word(Line *line, Text *words) {
    const Text word = words->bytes ? text_cut(words, ' ') : text_of("");
    line->sound = line->sound && word.size;
    return word;
}

static uint64_t parse_whole(Line *line, Text word, uint64_t most) {
    uint64_t whole = 0;
    for (size_t i = 0; i < word.size && line->sound; i++) {
        const uint64_t digit = (uint64_t)(word.bytes[i] - '0');
        line->sound = is_digit(word.bytes[i]) && digit <= most && whole <= (most - digit) / 10;
        whole = 10 * whole + digit;
    }
    return line->sound ? whole : 0;
}

static uint64_t take_whole(Line *line, Text *words, uint64_t most) {
    return parse_whole(line, take_word(line, words), most);
}

static double take_weight(Line *line) {
    const double weight = number_parse(take_word(line, &line->numbers));
    line->sound = line->sound && weight >= 0 && weight < 1e150;
    return weight;
}

static int hex_digit(char byte) {
    return is_digit(byte) ? byte - '0' : byte >= 'A' && byte <= 'F' ? byte - 'A' + 10 : -1;
}

static Id take_label(Line *line, Dictionary *dictionary) {
    const Text word = take_word(line, &line->key);
    Buffer *const label = &line->loader->scratch;
    label->size = 0;
    for (size_t i = text_is(word, "%"); i < word.size && line->sound; i++) {
        const bool escaped = word.bytes[i] == '%';
        line->sound = !escaped || (i + 2 < word.size && hex_digit(word.bytes[i + 1]) >= 0 &&
                                   hex_digit(word.bytes[i + 2]) >= 0);
        if (line->sound)
            buffer_add_byte(label, (char)(escaped ? 16 * hex_digit(word.bytes[i + 1]) +
                                                        hex_digit(word.bytes[i + 2])
                                                  : word.bytes[i]));
        i += escaped ? 2 : 0;
    }
    return dictionary_intern(dictionary, buffer_text(label));
}

static size_t take_name(Line *line, const char *const *names, size_t count) {
    const Text word = take_word(line, &line->key);
    for (size_t i = 0; i < count; i++)
        if (text_is(word, names[i]))
            return i;
    line->sound = false;
    return 0;
}

static Id take_row(Line *line) {
    Tally *const tally = &line->loader->tally;
    const Id group = take_label(line, &tally->vocabulary.groups);
    return tally_row(tally, group, take_label(line, &tally->vocabulary.labels));
}

static Id take_stream(Line *line, const Scores *scores) {
    Tally *const tally = &line->loader->tally;
    const Id row = take_row(line);
    if (scores != &tally->confidences.scores)
        return stream_of(row, take_whole(line, &line->key, 1));
    const Id pred = take_label(line, &tally->vocabulary.labels);
    return confidences_stream(pairs_intern(&tally->confidences.keys, row, pred),
                              take_whole(line, &line->key, 1));
}

static bool is_finished(Line *line) {
    return line->sound = line->sound && !line->key.bytes && !line->numbers.bytes;
}

/* Counts of version 1 do not name their key. */
static bool have_other_keys(TallySetup a, TallySetup b) {
    if (!a.keys.count || !b.keys.count)
        return false;
    bool differ = a.keys.count != b.keys.count || a.key_step != b.key_step;
    for (size_t i = 0; i < a.keys.count && !differ; i++)
        differ = !text_equal(a.keys.items[i], b.keys.items[i]);
    return differ;
}

const char *setup_conflict(TallySetup a, TallySetup b) {
    if (a.grouped != b.grouped)
        return "counts made with and without -g cannot be combined";
    if (have_other_keys(a, b))
        return "counts made with different keys of -g cannot be combined";
    if (a.versus != b.versus)
        return "counts made with and without --versus cannot be combined";
    if (a.threshold != b.threshold && !(isnan(a.threshold) && isnan(b.threshold)))
        return "counts made with different -t cannot be combined";
    return a.bins != b.bins ? "counts made with different --bins cannot be combined" : NULL;
}

const char *trait_conflict(unsigned traits) {
    return traits & TRAIT_ORDER_ASSUMED && traits & TRAIT_ORDER_OTHER
               ? "some counts found their columns by name while others, with no header, assumed "
                 "the usual order; give -f by number everywhere, and --classes with --probs"
               : NULL;
}

/* The readers of each kind of line return a message, or leave the verdict to `line->sound`. */

static const char *adopt_bins(Line *line, size_t bins) {
    Tally *const tally = &line->loader->tally;
    TallySetup setup = tally->setup;
    line->sound = line->sound && bins;
    if (line->sound && !line->loader->has_bins) {
        line->loader->has_bins = true;
        tally->setup.bins = bins;
        tally->rivalry.scores.setup.bins = bins;
        tally->scores.setup.bins = tally->confidences.scores.setup.bins = bins;
    }
    setup.bins = bins;
    return line->sound ? setup_conflict(tally->setup, setup) : NULL;
}

static const char *read_totals(Line *line) {
    Ledger *const ledger = &line->loader->ledger;
    const uint64_t version = take_whole(line, &line->key, UINT32_MAX);
    if (version > SAVED_VERSION)
        return "these counts are in a newer format; read them with a newer cmx";
    const Text lines = take_word(line, &line->numbers);
    const bool owed = text_starts_with(lines, "-");
    const int64_t count = (int64_t)parse_whole(line, text_after(lines, owed), UINT64_C(1) << 40);
    ledger->lines += owed ? -count : count;
    ledger->checksum += (uint32_t)take_whole(line, &line->numbers, UINT32_MAX);
    line->sound = line->sound && version;
    return NULL;
}

static const char *read_setup(Line *line) {
    Loader *const loader = line->loader;
    TallySetup setup = loader->tally.setup;
    setup.grouped = take_whole(line, &line->key, 1);
    setup.versus = take_whole(line, &line->key, 1);
    setup.threshold = number_parse(take_word(line, &line->key));
    setup.bins = (size_t)take_whole(line, &line->key, MOST_BINS);
    take_weight(line);
    const char *const conflict = adopt_bins(line, setup.bins);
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

static const char *read_keys(Line *line) {
    TallySetup *const known = &line->loader->tally.setup, setup = *known;
    Dictionary names = {0};
    setup.key_step = number_parse(take_word(line, &line->key));
    setup.keys = (Texts){0};
    while (line->key.bytes && line->sound) {
        const Id name = take_label(line, &names);
        APPEND(setup.keys) = names.texts.items[name];
    }
    take_weight(line);
    line->sound = line->sound && setup.keys.count && setup.key_step >= 0;
    const char *const conflict = line->sound ? setup_conflict(*known, setup) : NULL;
    if (line->sound && !known->keys.count) {
        known->key_step = setup.key_step;
        known->keys = (Texts){arena_allocate(&line->loader->tally.names, setup.keys.count, sizeof(Text))};
        for (size_t i = 0; i < setup.keys.count; i++)
            known->keys.items[known->keys.count++] = arena_copy(&line->loader->tally.names, setup.keys.items[i]);
    }
    release(setup.keys.items);
    dictionary_free(&names);
    return conflict;
}

/* Version 1 calls an empty input open too, so that joins any task here, and is checked at the end.
 */
static const char *read_kind(Line *line) {
    Tally *const tally = &line->loader->tally;
    const Text name = take_word(line, &line->key);
    TaskId task = TASK_OPEN;
    while (task < TASK_COUNT && !text_is(name, TASKS[task].name))
        task++;
    take_weight(line);
    line->sound = line->sound && task < TASK_COUNT;
    if (!line->sound || (task == TASK_OPEN && tally->has_task))
        return NULL;
    tally->has_task = tally->task != TASK_OPEN;
    return tally_admit(tally, task) ? NULL : MIXED;
}

static const char *read_trait(Line *line) {
    line->loader->tally.traits |= 1u << take_name(line, SAVED_TRAITS, COUNT_OF(SAVED_TRAITS));
    take_weight(line);
    return NULL;
}

static const char *read_score_name(Line *line) {
    take_label(line, &line->loader->tally.score_names);
    take_weight(line);
    return NULL;
}

static const char *read_field(Line *line) {
    take_label(line, &line->loader->tally.field_names);
    take_weight(line);
    return NULL;
}

static const char *read_unscored(Line *line) {
    const Id row = take_row(line);
    const double weight = take_weight(line);
    if (is_finished(line))
        cells_add(&line->loader->tally.unscored, (Cell){row, 0, weight});
    return NULL;
}

static const char *read_ignored(Line *line) {
    line->loader->tally.ignored += take_weight(line);
    return NULL;
}

static const char *read_bad(Line *line) {
    line->loader->tally.bad += take_weight(line);
    return NULL;
}

static const char *read_cell(Line *line) {
    Tally *const tally = &line->loader->tally;
    const Id row = take_row(line), pred = take_label(line, &tally->vocabulary.labels);
    const Id column = tally_column(tally, pred, take_label(line, &tally->vocabulary.labels));
    const double weight = take_weight(line);
    if (is_finished(line))
        cells_add(&tally->cells, (Cell){row, column, weight});
    return NULL;
}

static const char *read_rank(Line *line) {
    const Id row = take_row(line), rank = (Id)take_whole(line, &line->key, LONGEST_RECORD);
    const double weight = take_weight(line);
    if (is_finished(line))
        cells_add(&line->loader->tally.ranks, (Cell){row, rank, weight});
    return NULL;
}

static const char *read_sums_of(Line *line, Scores *scores) {
    const Id stream = take_stream(line, scores);
    Sums sums;
    for (size_t i = 0; i < SUM_COUNT; i++)
        sums.of[i] = (Sum){take_weight(line), 0};
    if (is_finished(line))
        stream_add_sums(scores_stream(scores, stream), &sums);
    return NULL;
}

/* A cell has one key, and a split has two. */
static const char *read_ranges(Line *line, Scores *scores, bool are_splits) {
    const Id stream = take_stream(line, scores);
    const char *const conflict = adopt_bins(line, (size_t)take_whole(line, &line->key, MOST_BINS));
    const unsigned bits = (unsigned)take_whole(line, &line->key, MANTISSA_BITS);
    ScoreRange ranges[CELLS_PER_LINE];
    size_t count = 0;
    for (; count < CELLS_PER_LINE && line->numbers.bytes; count++) {
        ScoreRange *const range = &ranges[count];
        *range =
            sketch_range(take_whole(line, &line->numbers, UINT64_MAX >> (are_splits ? 0 : bits)),
                         are_splits ? 0 : bits, 0);
        range->high = are_splits ? take_whole(line, &line->numbers, UINT64_MAX) : range->high;
        range->weight = take_weight(line);
        line->sound = line->sound && range->weight > 0 &&
                      region_is_sound(bits, range->low, range->high, ranges->low);
    }
    line->sound = is_finished(line) && count;
    if (line->sound && !conflict)
        stream_add_ranges(scores_stream(scores, stream), scores->setup, bits, ranges, count);
    return conflict;
}

static const char *read_sums(Line *line) {
    return read_sums_of(line, &line->loader->tally.scores);
}

static const char *read_scores(Line *line) {
    return read_ranges(line, &line->loader->tally.scores, false);
}

static const char *read_splits(Line *line) {
    return read_ranges(line, &line->loader->tally.scores, true);
}

static const char *read_top_sums(Line *line) {
    return read_sums_of(line, &line->loader->tally.confidences.scores);
}

static const char *read_top_scores(Line *line) {
    return read_ranges(line, &line->loader->tally.confidences.scores, false);
}

static const char *read_top_splits(Line *line) {
    return read_ranges(line, &line->loader->tally.confidences.scores, true);
}

static const char *read_rival_sums(Line *line) {
    return read_sums_of(line, &line->loader->tally.rivalry.scores);
}

static const char *read_rival_scores(Line *line) {
    return read_ranges(line, &line->loader->tally.rivalry.scores, false);
}

static const char *read_rival_splits(Line *line) {
    return read_ranges(line, &line->loader->tally.rivalry.scores, true);
}

static Id take_answer(Line *line) {
    if (!text_starts_with(line->key, "%s"))
        return take_label(line, &line->loader->tally.vocabulary.labels);
    const Text word = text_after(take_word(line, &line->key), strlen("%s"));
    line->sound = line->sound && word.size;
    return answer_reaching((unsigned)parse_whole(line, word, REACHES_ALL));
}

static const char *read_joint(Line *line) {
    Rivalry *const rivalry = &line->loader->tally.rivalry;
    const Id row = take_row(line), ours = take_answer(line), theirs = take_answer(line);
    const double weight = take_weight(line);
    if (is_finished(line))
        cells_add(&rivalry->cells, (Cell){row, pairs_intern(&rivalry->answers, ours, theirs), weight});
    return NULL;
}

/* Until a line tells the budget, all pairs are kept. */
static const char *read_pairs(Line *line) {
    ScorePairs *const pairs = rivalry_pairs(&line->loader->tally.rivalry, take_row(line));
    score_pairs_thin(pairs, (unsigned)take_whole(line, &line->key, MOST_THINNING));
    while (line->numbers.bytes && line->sound) {
        ScorePair pair;
        for (size_t i = 0; i < COUNT_OF(pair.scores); i++)
            pair.scores[i] = number_of(take_whole(line, &line->numbers, UINT64_MAX));
        pair.weight = take_weight(line);
        line->sound = line->sound && !isnan(pair.scores[0]) && !isnan(pair.scores[1]);
        if (line->sound)
            score_pairs_add(pairs, pair, line->loader->has_bins ? line->loader->tally.setup.bins : SIZE_MAX);
    }
    return NULL;
}

static const struct {
    const char *key;
    const char *(*read)(Line *line);
} READERS[] = {
    {"cell", read_cell},
    {"scores", read_scores},
    {"splits", read_splits},
    {"sums", read_sums},
    {"top-scores", read_top_scores},
    {"top-splits", read_top_splits},
    {"top-sums", read_top_sums},
    {"rival-scores", read_rival_scores},
    {"rival-splits", read_rival_splits},
    {"rival-sums", read_rival_sums},
    {"pairs", read_pairs},
    {"joint", read_joint},
    {"keys", read_keys},
    {"rank", read_rank},
    {"bad", read_bad},
    {"ignored", read_ignored},
    {"score-name", read_score_name},
    {"trait", read_trait},
    {"kind", read_kind},
    {"setup", read_setup},
    {"field", read_field},
    {"unscored", read_unscored},
    {SAVED_MAGIC, read_totals},
};

/* Which lines have groups and rivals is not known until the setup comes, so any may. */
void loader_init(Loader *loader) {
    *loader = (Loader){0};
    tally_init(&loader->tally, (TallySetup){.threshold = NAN, .bins = DEFAULT_BINS});
    loader->tally.paired_rows = loader->tally.paired_columns = true;
}

void loader_free(Loader *loader) {
    tally_free(&loader->tally);
    buffer_free(&loader->scratch);
}

const char *loader_add(Loader *loader, Text text) {
    text = text_trim(text);
    if (!text.size)
        return NULL;
    Line line = {.loader = loader, .numbers = text, .sound = true};
    line.key = text_cut(&line.numbers, '\t');
    const Text name = take_word(&line, &line.key);
    if (!text_is(name, SAVED_MAGIC)) {
        loader->ledger.lines--;
        loader->ledger.checksum -= saved_checksum(text);
    }
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        if (text_is(name, READERS[i].key)) {
            const char *const message = READERS[i].read(&line);
            return message ? message : is_finished(&line) ? NULL : DAMAGED;
        }
    return text_starts_with(name, "x-") ? NULL
                                        : "not a line of counts that this cmx knows; --merge and "
                                          "--state read what -F counts wrote";
}

/* Whether there are predicted labels that have no scores, where all should. */
static bool lacks_scores(Tally *tally) {
    const Task *const task = &TASKS[tally->task];
    if (!task->has_scores || task->needs_threshold)
        return false;
    tally_settle(tally);
    double predicted = 0, scored = 0;
    const Cell *cell;
    for (CellWalk walk = {0}; (cell = cells_next(&tally->cells, &walk));)
        predicted +=
            tally_pred_and_versus(tally, cell->column).first == EMPTY_ID || tally_group_and_truth(tally, cell->row).second == EMPTY_ID ? 0 : cell->weight;
    for (CellWalk walk = {0}; (cell = cells_next(&tally->ranks, &walk));)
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
