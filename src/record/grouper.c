#include "record/grouper.h"

#include "record/group_name.h"

void grouper_init(Grouper *grouper, const Schema *schema, Dictionary *groups) {
    const size_t keys = schema->keys.count, tests = schema->origin_filters.count;
    *grouper = (Grouper){schema, groups, .level_count = keys, .test_count = tests};
    grouper->levels = allocate(keys, sizeof *grouper->levels);
    for (size_t i = 0; i < keys; i++) {
        KeyLevel *const level = &grouper->levels[i];
        dictionary_intern(&level->values, text_of(""));
        key_reader_init(&level->reader, schema->keys.items[i], keys == 1 ? groups : &level->values);
    }
    grouper->tests = allocate(tests, sizeof *grouper->tests);
    for (size_t i = 0; i < tests; i++)
        filter_open(&grouper->tests[i], &schema->layout, &schema->origin_filters.items[i].filter);
}

void grouper_free(Grouper *grouper) {
    for (size_t i = 0; i < grouper->level_count; i++) {
        key_reader_free(&grouper->levels[i].reader);
        dictionary_free(&grouper->levels[i].values);
        pairs_free(&grouper->levels[i].paths);
    }
    for (size_t i = 0; i < grouper->test_count; i++)
        filter_close(&grouper->tests[i]);
    release(grouper->levels);
    release(grouper->tests);
    release(grouper->path_groups.items);
    *grouper = (Grouper){};
}

static bool line_passes(FilterTest *test, double ordinal) {
    if (test->filter->accepts != IF_MATCHING)
        return filter_accepts_number(test->filter, ordinal);
    const Numeral numeral = numeral_exact(ordinal);
    return filter_holds(test, (Text){numeral.string, numeral.size});
}

/* A record with no time is bad, since nothing shows it to be unwanted. */
static bool time_passes(FilterTest *test, const JudgedRows *rows, size_t row) {
    Text stamp;
    const Moment moment = moment_opening(rows_line(&rows->source->rows, row), &stamp);
    if (moment == NO_MOMENT && judged_fate(rows, row) == FATE_RECORD)
        judged_overrule(rows, row, FATE_BAD, FAULT_NO_TIME);
    return moment == NO_MOMENT || (test->filter->accepts == IF_MATCHING
                                       ? filter_holds(test, stamp)
                                       : filter_accepts_number(test->filter, (double)moment));
}

static void sift(FilterTest *test, Origin origin, const JudgedRows *rows) {
    const bool file_passes =
        origin == ORIGIN_FILE && filter_holds(test, text_of(rows->source->model));
    for (size_t row = 0; !file_passes && row < rows->count; row++)
        if (judged_fate(rows, row) <= FATE_BAD &&
            !(origin == ORIGIN_LINE ? line_passes(test, rows->ordinals[row])
                                    : origin == ORIGIN_TIME && time_passes(test, rows, row)))
            judged_overrule(rows, row, FATE_UNWANTED, FAULT_UNWANTED);
}

static Id name_group(const Grouper *grouper, size_t row) {
    Text values[MOST_KEYS];
    bool is_half = false;
    for (size_t i = 0; i < grouper->level_count; i++) {
        const KeyLevel *const level = &grouper->levels[i];
        values[i] = level->values.texts.items[level->ids[row]];
        is_half |= level->reader.key.origin == ORIGIN_ELSEWHERE;
    }
    return group_intern(grouper->groups, values, grouper->level_count, is_half);
}

static bool is_torn(const Grouper *grouper, const JudgedRows *rows, size_t row) {
    for (size_t i = 0; i < grouper->level_count; i++) {
        const KeyLevel *const level = &grouper->levels[i];
        if (level->reader.key.origin != ORIGIN_COLUMN || key_has_step(&level->reader.key))
            continue;
        const Text raw = column_field(key_reader_column(&level->reader, rows), row);
        if (text_end(raw) + 1 == text_end(rows->source->block.text))
            return group_value_is_cut_short(grouper->groups, i,
                                            level->values.texts.items[level->ids[row]]);
    }
    return false;
}

static void join_keys(Grouper *grouper, const JudgedRows *rows, Id *groups) {
    KeyLevel *const first = grouper->levels, *const end = first + grouper->level_count;
    for (KeyLevel *level = first; level < end; level++)
        key_reader_read(&level->reader, rows, level->ids);
    for (size_t row = 0; row < rows->count; row++) {
        groups[row] = EMPTY_ID;
        if (RARELY(rows->may_be_torn) && judged_fate(rows, row) <= FATE_ASIDE &&
            is_torn(grouper, rows, row))
            judged_overrule(rows, row, FATE_BAD, FAULT_TORN_LINE);
        if (judged_fate(rows, row) > FATE_ASIDE)
            continue;
        Id path = first->ids[row];
        for (KeyLevel *level = first + 1; level < end; level++)
            path = pairs_intern(&level->paths, path, level->ids[row]);
        if (RARELY(path == grouper->path_groups.count))
            APPEND(grouper->path_groups) = name_group(grouper, row);
        groups[row] = grouper->path_groups.items[path];
    }
}

void grouper_apply(Grouper *grouper, JudgedRows rows, uint64_t earlier, Id *groups) {
    double ordinals[MOST_ROWS];
    if (schema_numbers_records(grouper->schema)) {
        for (size_t row = 0; row < rows.count; row++)
            ordinals[row] = (double)(earlier += judged_fate(&rows, row) <= FATE_UNWANTED);
        rows.ordinals = ordinals;
    }
    for (size_t i = 0; i < grouper->test_count; i++)
        sift(&grouper->tests[i], grouper->schema->origin_filters.items[i].origin, &rows);
    if (grouper->level_count == 1)
        key_reader_read(&grouper->levels->reader, &rows, groups);
    else if (grouper->level_count)
        join_keys(grouper, &rows, groups);
}
