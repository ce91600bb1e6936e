#include "record/key_reader.h"

#include "base/number.h"
#include "record/judge.h"

enum { BUCKETS = 1 << 14 };
static_assert((int)BUCKETS > MOST_GROUPS, "neighbouring buckets never share a place");

void judged_overrule(const JudgedRows *rows, size_t row, Fate fate, Fault fault) {
    for (size_t i = 0; *rows->is_uniform && i < rows->count; i++)
        rows->fates[i] = FATE_RECORD;
    *rows->is_uniform = false;
    rows->fates[row] = fate;
    rows->faults[row] = fault;
}

void key_reader_init(KeyReader *reader, Key key, Dictionary *values) {
    *reader = (KeyReader){key, values};
    cache_init(&reader->cache);
    reader->buckets = key_has_step(&key) ? allocate(BUCKETS, sizeof(KeyBucket)) : nullptr;
    reader->stamps = key.step.seconds ? allocate(1, sizeof(StampCache)) : nullptr;
}

void key_reader_free(KeyReader *reader) {
    cache_free(&reader->cache);
    release(reader->buckets);
    release(reader->stamps);
    buffer_free(&reader->scratch);
}

static Id intern_numeral(KeyReader *reader, Numeral name) {
    return dictionary_intern(reader->values, (Text){name.string, name.size});
}

/* The quotient of two whole numbers is the double that its decimal name reads as. */
static double lower_edge(Step step, double number) {
    return number * step.units / step.scale;
}

NEVER_INLINE Id name_bucket(KeyReader *reader, int64_t number) {
    const Step step = reader->key.step;
    return intern_numeral(
        reader, step.seconds
                    ? moment_name(moment_origin(step.seconds) + number * step.seconds, step.seconds)
                    : numeral_exact(lower_edge(step, (double)number)));
}

ALWAYS_INLINE Id bucket_id(KeyReader *reader, int64_t number) {
    KeyBucket *const bucket = &reader->buckets[(uint64_t)number % BUCKETS];
    if (RARELY(bucket->number != number || bucket->id == EMPTY_ID))
        *bucket = (KeyBucket){number, name_bucket(reader, number)};
    return bucket->id;
}

static Id bucket_of_second(KeyReader *reader, int64_t second) {
    const int64_t step = reader->key.step.seconds;
    return bucket_id(reader, divide_down(second - moment_origin(step), step));
}

/* NO_ID if it is no number, or too large to tell its bucket from the next. */
ALWAYS_INLINE Id bucket_of_number(KeyReader *reader, double value) {
    const Step step = reader->key.step;
    if (RARELY(!(fabs(value) * step.scale < 1e15)))
        return NO_ID;
    int64_t number = (int64_t)(value * step.scale / step.units);
    number -= lower_edge(step, (double)number) > value;
    number += lower_edge(step, (double)(number + 1)) <= value;
    return bucket_id(reader, number);
}

/* The general way with a column. */
static Fault read_field(KeyReader *reader, const Layout *layout, Text raw, Id *id) {
    const Fault fault = layout->syntax->check(layout->dialect, raw);
    if (fault)
        return fault;
    const Text text = layout->syntax->text(raw, &reader->scratch);
    if (!key_has_step(&reader->key)) {
        if (text.size > LONGEST_LABEL)
            return FAULT_LONG_LABEL;
        cache_add(&reader->cache, raw, *id = dictionary_intern(reader->values, text));
        return FAULT_NONE;
    }
    if (label_means_missing(label_trim(text)))
        return FAULT_NONE;
    if (!reader->key.step.seconds) {
        if (has_doubtful_comma(layout->dialect, raw))
            return FAULT_KEY_COMMA;
        *id = bucket_of_number(reader, number_parse(label_trim(text)));
        return *id == NO_ID ? FAULT_KEY_NUMBER : FAULT_NONE;
    }
    const Moment moment = moment_parse(label_trim(text));
    if (moment == NO_MOMENT)
        return FAULT_TIME;
    const int64_t second = divide_down(moment, MICROSECONDS);
    stamps_learn(reader->stamps, raw, second);
    *id = bucket_of_second(reader, second);
    return FAULT_NONE;
}

static Fault read_opening_time(KeyReader *reader, Text line, Id *id) {
    Text stamp;
    const Moment moment = moment_opening(line, &stamp);
    if (moment == NO_MOMENT)
        return FAULT_NO_TIME;
    *id = reader->key.step.seconds ? bucket_of_second(reader, divide_down(moment, MICROSECONDS))
                                   : dictionary_intern(reader->values, stamp);
    return FAULT_NONE;
}

Column key_reader_column(const KeyReader *reader, const JudgedRows *rows) {
    const Rows *const all = &rows->source->rows;
    return rows_column(all, all->layout->fields.count + reader->key.extra);
}

static Fault read_row(KeyReader *reader, const JudgedRows *rows, size_t row, Id *id) {
    const Rows *const all = &rows->source->rows;
    if (reader->key.origin == ORIGIN_COLUMN)
        return read_field(reader, all->layout, column_field(key_reader_column(reader, rows), row),
                          id);
    if (reader->key.origin == ORIGIN_TIME) {
        /* Another kind of event in a log needs no time. */
        const Fault fault = read_opening_time(reader, rows_line(all, row), id);
        return judged_fate(rows, row) == FATE_ASIDE ? FAULT_NONE : fault;
    }
    assert(reader->key.origin == ORIGIN_LINE);
    *id = key_has_step(&reader->key) ? bucket_of_number(reader, rows->ordinals[row])
                                     : intern_numeral(reader, numeral_exact(rows->ordinals[row]));
    return *id == NO_ID ? FAULT_KEY_NUMBER : FAULT_NONE;
}

/* Gives the rows from `row` on the id of the one before, while they fit. Returns where that ends.
 */
ALWAYS_INLINE size_t repeat_while_fitting(Column column, size_t row, size_t count,
                                          const StampPattern *restrict pattern, size_t words,
                                          Id *restrict ids) {
    const size_t size = column_field(column, row - 1).size;
    for (const Id id = ids[row - 1]; row < count; row++) {
        const Text raw = column_field(column, row);
        if (raw.size != size || !stamp_fits(pattern, raw.bytes, words))
            break;
        ids[row] = id;
    }
    return row;
}

/* Times mostly come in order. So once a few share a bucket, the next are only compared with them.
 */
NEVER_INLINE bool recall_times(KeyReader *reader, const JudgedRows *rows, Id *restrict ids) {
    enum { STREAK = 3 };
    const Column column = key_reader_column(reader, rows);
    const int64_t step = reader->key.step.seconds, origin = moment_origin(step);
    const size_t count = rows->count;
    const double inverse = 1 / (double)step;
    int64_t last = 0;
    bool all = true;
    for (size_t row = 0, streak = 0; row < count;) {
        const Text raw = column_field(column, row);
        const int64_t second = stamps_recall(reader->stamps, raw);
        if (RARELY(second == NO_MOMENT || judged_fate(rows, row) > FATE_ASIDE)) {
            ids[row++] = NO_ID;
            all = false;
            continue;
        }
        int64_t number = (int64_t)((double)(second - origin) * inverse); /* or a neighbour */
        if (RARELY((uint64_t)(second - origin - number * step) >= (uint64_t)step))
            number = divide_down(second - origin, step);
        ids[row++] = bucket_id(reader, number);
        streak = (streak + 1) * (number == last);
        last = number;
        if (streak < STREAK)
            continue;
        streak = 0;
        const int64_t start = origin + number * step;
        StampPattern pattern;
        if (stamps_narrow(reader->stamps, raw, second, start, start + step, &pattern))
            row = raw.size > 24
                      ? repeat_while_fitting(column, row, count, &pattern, STAMP_WORDS, ids)
                      : repeat_while_fitting(column, row, count, &pattern, 3, ids);
    }
    return all;
}

static bool recall_numbers(KeyReader *reader, const JudgedRows *rows, Id *ids) {
    const Column column = key_reader_column(reader, rows);
    const Dialect dialect = rows->source->rows.layout->dialect;
    double numbers[MOST_ROWS];
    column_numbers(column, rows->count, numbers);
    bool all = true;
    for (size_t row = 0; row < rows->count; row++) {
        const bool is_plain = judged_fate(rows, row) <= FATE_ASIDE &&
                              !has_doubtful_comma(dialect, column_field(column, row));
        ids[row] = is_plain ? bucket_of_number(reader, numbers[row]) : NO_ID;
        all &= ids[row] != NO_ID;
    }
    return all;
}

/* The fast paths. They leave NO_ID where they are unsure, and return whether they never were. */
static bool recall(KeyReader *reader, const JudgedRows *rows, Id *ids) {
    const Key *const key = &reader->key;
    if (key->origin == ORIGIN_COLUMN)
        return key->step.seconds   ? recall_times(reader, rows, ids)
               : key_has_step(key) ? recall_numbers(reader, rows, ids)
                                   : column_recall(key_reader_column(reader, rows), rows->count,
                                                   &reader->cache, ids);
    const Id id = key->origin == ORIGIN_FILE
                      ? dictionary_intern(reader->values, text_of(rows->source->model))
                  : key->origin == ORIGIN_ELSEWHERE ? EMPTY_ID
                                                    : NO_ID;
    for (size_t row = 0; row < rows->count; row++)
        ids[row] = id;
    return id != NO_ID;
}

void key_reader_read(KeyReader *reader, const JudgedRows *rows, Id *ids) {
    if (recall(reader, rows, ids))
        return;
    for (size_t row = 0; row < rows->count; row++) {
        if (ids[row] != NO_ID)
            continue;
        Id id = EMPTY_ID;
        const Fault fault =
            judged_fate(rows, row) <= FATE_ASIDE ? read_row(reader, rows, row, &id) : FAULT_NONE;
        if (fault)
            judged_overrule(rows, row, FATE_BAD, fault);
        ids[row] = fault ? EMPTY_ID : id;
    }
}
