#include "base/sort.h"
#include "check.h"
#include "count/cells.h"
#include "count/sketch.h"

#include <math.h>

typedef struct {
    char bytes[2 * CACHE_LONGEST];
} Key;

static Text key_for(Key *key, const char *format, size_t number) {
    memset(key->bytes, '!', sizeof key->bytes);
    return (Text){key->bytes, (size_t)snprintf(key->bytes, sizeof key->bytes, format, number)};
}

/* A cache that declined similar keys would send them all down the slow path. */
TEST(containers_memo_keeps_similar_keys) {
    static const char *const FORMATS[] = {"%zu", "n%08zu", "%zu_and_then_the_same_long_suffix",
                                          "the_same_long_prefix_before_the_number_of_each_key_%zu"};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        TextCache cache;
        Key key;
        cache_init(&cache);
        for (Id id = 0; id < 30000; id++)
            CHECK(cache_add(&cache, key_for(&key, FORMATS[i], id), id));
        for (Id id = 0; id < 60000; id++)
            CHECK(cache_search(&cache, key_for(&key, FORMATS[i], id)) == (id < 30000 ? id : NO_ID));
        cache_free(&cache);
    }
}

TEST(containers_memo_tells_keys_by_their_size) {
    const char zeros[2 * CACHE_LONGEST + 8] = "a";
    TextCache cache;
    cache_init(&cache);
    CHECK(cache_add(&cache, (Text){zeros, 2}, 7));
    for (size_t size = 0; size < CACHE_LONGEST + 8; size++)
        CHECK(cache_search(&cache, (Text){zeros, size}) == (size == 2 ? 7 : NO_ID));
    cache_free(&cache);
}

TEST(containers_sort_is_stable) {
    static Keyed items[5000];
    for (size_t round = 0; round < 200; round++) {
        const size_t count = random_below(COUNT_OF(items)), shift = random_below(64);
        for (size_t i = 0; i < count; i++)
            items[i] = (Keyed){random_bits() >> shift << random_below(shift + 1), (double)i};
        sort_keyed(items, count);
        for (size_t i = 1; i < count; i++)
            CHECK(items[i - 1].key < items[i].key ||
                  (items[i - 1].key == items[i].key && items[i - 1].value < items[i].value));
    }
}

TEST(containers_cells_add_up_dense_or_sparse) {
    enum { SIDE = 40 };
    for (Id spacing = 1; spacing < 5000; spacing *= 8) {
        double wanted[SIDE][SIDE] = {{}}, total = 0;
        Cells cells = {};
        for (size_t i = 0; i < 20000; i++) {
            const Id row = (Id)random_below(MIN(i / 50 + 1, SIDE)), column = (Id)random_below(SIDE);
            cells_add_many(&cells, &(Id){row * spacing}, &(Id){column * spacing}, nullptr, 1);
            wanted[row][column]++;
        }
        const Cell *cell;
        for (CellWalk walk = {}; (cell = cells_next(&cells, &walk));) {
            total += cell->weight;
            CHECK(cell->weight == wanted[cell->row / spacing][cell->column / spacing]);
            CHECK(cell->weight == cells_get(&cells, cell->row, cell->column));
        }
        CHECK(total == 20000);
        cells_free(&cells);
    }
}

TEST(containers_natural_order) {
    static const char *const RISING[] = {
        "", "2", "10", "a", "c2", "c2x", "c10", "prefix_0000009", "prefix_10"};
    for (size_t i = 0; i < COUNT_OF(RISING); i++)
        for (size_t j = 0; j < COUNT_OF(RISING); j++) {
            const int order = text_compare_naturally(text_of(RISING[i]), text_of(RISING[j]));
            CHECK((order < 0) == (i < j) && (order > 0) == (i > j));
        }
}

/* Plain addition would be off by about 1e-11 here, and by 1e-8 after a billion. */
TEST(containers_fractions_do_not_drift) {
    enum { AT_ONCE = 500, ROUNDS = 2000 };
    Id rows[AT_ONCE], columns[AT_ONCE];
    double weights[AT_ONCE], scores[AT_ONCE];
    for (Id far = 1; far < 100000; far *= 50000) { /* dense, and then hashed */
        Cells cells = {};
        Sketch *const sketch = sketch_new(4, nullptr, nullptr, 0);
        for (size_t i = 0; i < AT_ONCE; i++) {
            rows[i] = far;
            columns[i] = i % 2 ? far : 0;
            weights[i] = 0.1;
            scores[i] = far == 1 ? 0.25 + random_share() / 4 : 0.3;
        }
        for (size_t round = 0; round < ROUNDS; round++) {
            cells_add_many(&cells, rows, columns, weights, AT_ONCE);
            sketch_add(sketch, scores, weights, AT_ONCE);
        }
        CHECK(fabs(cells_get(&cells, far, far) - 50000) < 1e-10);
        CHECK(fabs(cells_get(&cells, far, 0) - 50000) < 1e-10);
        sketch_review(sketch, nullptr, nullptr, 0, true);
        CHECK(fabs(region_weigh(sketch->regions.items).total - 100000) < 1e-10);
        cells_free(&cells);
        sketch_free(sketch);
    }
}
