/* Sets are counted as a plain loop would, and alike in any order and in any parts. */
#include "check.h"
#include "count/saved.h"

enum { MOST_LABELS = 12 };

typedef struct {
    Id labels[2][MOST_LABELS];
    uint32_t sizes[2];
    Id group;
    double weight;
} Record;

static bool has(const Record *record, size_t side, Id label) {
    for (size_t i = 0; i < record->sizes[side]; i++)
        if (record->labels[side][i] == label)
            return true;
    return false;
}

/* Every third is the same, as in most real data. */
static Record *draw_records(size_t count, size_t labels, size_t most) {
    Record *const records = allocate(count, sizeof *records);
    for (size_t i = 0; i < count; i++) {
        Record *const record = &records[i];
        for (size_t side = 0; side < 2; side++)
            for (size_t left = random_below(most + 1); left; left--) {
                const Id label = (Id)random_below(labels);
                if (!has(record, side, label))
                    record->labels[side][record->sizes[side]++] = label;
            }
        *record = i % 3 ? *record : records[0];
        record->group = (Id)random_below(2);
        record->weight = (double)random_below(4);
    }
    return records;
}

static Id id_of(Dictionary *dictionary, Id number) {
    char name[16];
    snprintf(name, sizeof name, "n%u", (unsigned)number);
    return dictionary_intern(dictionary, text_of(name));
}

static void start(Tally *tally) {
    tally_init(tally, (TallySetup){.grouped = true, .threshold = NAN, .bins = DEFAULT_BINS});
    tally_admit(tally, TASK_SETS);
}

static void add(Tally *tally, const Record *record, bool backwards) {
    const Id group = id_of(&tally->vocabulary.groups, record->group);
    Batch batch = {FATE_RECORD, 1, 1, .ids[IDS_GROUP] = &group, .weights = &record->weight};
    Id ids[2][MOST_LABELS];
    uint32_t starts[2][2] = {{0, record->sizes[0]}, {0, record->sizes[1]}};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0, size = record->sizes[side]; i < size; i++)
            ids[side][backwards ? size - 1 - i : i] =
                id_of(&tally->vocabulary.labels, record->labels[side][i]);
        batch.lists[side] = (Lists){starts[side], ids[side]};
    }
    tally_add(tally, &batch);
}

/* A sum over the saved lines, whose order does not matter. Who leads a poll does depend on it. */
static uint32_t fingerprint(Tally *tally, Loader *loader) {
    Buffer saved = {};
    uint32_t sum = 0;
    tally_settle(tally);
    saved_write(&saved, tally, nullptr, nullptr);
    for (Text rest = buffer_text(&saved); rest.size;) {
        const Text line = text_cut(&rest, '\n');
        sum += text_starts_with(line, SAVED_MAGIC) || text_starts_with(line, "leader")
                   ? 0
                   : saved_checksum(line);
        CHECK(!loader || !loader_add(loader, line));
    }
    buffer_free(&saved);
    return sum;
}

TEST(cases_agree_with_a_plain_count) {
    enum { COUNT = 2000, LABELS = 30 };
    Record *const records = draw_records(COUNT, LABELS, MOST_LABELS);
    Tally tally;
    start(&tally);
    double outcomes[2][2] = {{}}, swaps = 0, hits = 0, shaped_hits = 0;
    for (const Record *record = records; record < records + COUNT; record++) {
        add(&tally, record, false);
        const double weight = record->group ? record->weight : 0;
        outcomes[has(record, 0, 1)][has(record, 1, 1)] += weight;
        if (has(record, 0, 1) && !has(record, 1, 1) && !has(record, 0, 2) && has(record, 1, 2))
            swaps += weight;
        for (size_t i = 0; i < record->sizes[0]; i++)
            hits += has(record, 1, record->labels[0][i]) ? record->weight : 0;
    }
    tally_settle(&tally);
    const Id group = id_of(&tally.vocabulary.groups, 1), one = id_of(&tally.vocabulary.labels, 1);
    const Id row = tally_row(&tally, group, one);
    CHECK(cells_get(&tally.cells, row, one) == outcomes[1][1]);
    CHECK(cells_get(&tally.cells, row, EMPTY_ID) == outcomes[1][0]);
    CHECK(cells_get(&tally.cells, tally_row(&tally, group, EMPTY_ID), one) == outcomes[0][1]);
    CHECK(cells_get(&tally.cases.swaps, row, id_of(&tally.vocabulary.labels, 2)) == swaps);
    const Cell *cell;
    for (CellWalk walk = {}; (cell = cells_next(&tally.cases.shapes, &walk));)
        shaped_hits += cell->weight * cases_shape(&tally.cases, cell->column).hits;
    CHECK(shaped_hits == hits && !tally.cases.sample.is_partial);
    tally_free(&tally);
    release(records);
}

TEST(cases_past_their_bounds_depend_on_no_order_or_shards) {
    enum { COUNT = 18000, SHARDS = 3 };
    Record *const records = draw_records(COUNT, 3000, 8);
    Tally whole, merged;
    Loader loader;
    start(&whole);
    start(&merged);
    loader_init(&loader);
    double weight = 0;
    for (size_t i = 0; i < COUNT; i++) {
        add(&whole, &records[i], false);
        weight += records[i].weight;
    }
    for (size_t number = 0; number < SHARDS; number++) {
        Tally shard;
        start(&shard);
        for (size_t i = COUNT; i-- > 0;)
            if (i % 7 % SHARDS == number)
                add(&shard, &records[i], true);
        fingerprint(&shard, &loader);
        tally_merge(&merged, &shard);
        tally_free(&shard);
    }
    const uint32_t wanted = fingerprint(&whole, nullptr);
    CHECK(fingerprint(&merged, nullptr) == wanted && fingerprint(&loader.tally, nullptr) == wanted);
    const CaseSample *const sample = &whole.cases.sample;
    CHECK(sample->is_partial && whole.cases.lacks_swaps);
    double represented = 0;
    for (size_t i = 0; i < sample->cases.count; i++)
        represented += sample->cases.items[i].stands_for;
    CHECK(is_near(represented, weight, 1e-9));
    loader_free(&loader);
    tally_free(&whole);
    tally_free(&merged);
    release(records);
}
