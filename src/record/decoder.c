#include "record/decoder.h"

#include "record/judge.h"

#include <math.h>

const Role DECODED_ROLES[] = {[IDS_TRUTH] = ROLE_TRUTH,
                              [IDS_PRED] = ROLE_PRED,
                              [IDS_GROUP] = ROLE_GROUP,
                              [IDS_VERSUS] = ROLE_VERSUS};

static bool reads_ids(const Schema *schema, TaskId task, IdField field) {
    const Role role = DECODED_ROLES[field];
    return schema_field(schema, role)->used && decoder_form(schema, role) != FORM_SCORES &&
           (field != IDS_PRED || TASKS[task].reads_label || TASKS[task].cases == CASE_SET) &&
           (field != IDS_VERSUS || !schema_has_rival_scores(schema, task));
}

static bool needs_list_reader(const Schema *schema, IdField field) {
    const Form form = decoder_form(schema, DECODED_ROLES[field]);
    return reads_ids(schema, schema->task, field) && form != FORM_LABEL && form != FORM_SINGLE;
}

static void open_list_reader(Decoder *decoder, IdField field) {
    const Role role = DECODED_ROLES[field];
    const LabelField written = decoder->schema->label_fields[role];
    ListMemory *const memory = &decoder->memories[written.form];
    if (!memory->pieces.slots)
        list_memory_init(memory, decoder->schema, written.form);
    decoder->readers[field] =
        (ListReader){written, role, memory, decoder->classes.items, decoder->classes.count};
}

static void drop_ids(Decoder *decoder) {
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        list_reader_free(&decoder->readers[field]);
    for (size_t form = 0; form < COUNT_OF(decoder->memories); form++)
        list_memory_free(&decoder->memories[form]);
    cache_free(&decoder->singles);
    cache_free(&decoder->labels);
    cache_free(&decoder->groups);
    cache_free(&decoder->replies);
    grouper_free(&decoder->grouper);
    decoder->classes.count = decoder->run.count = decoder->served = 0;
}

void decoder_forget(Decoder *decoder) {
    drop_ids(decoder);
    cache_init(&decoder->labels);
    cache_init(&decoder->groups);
    cache_init(&decoder->replies);
    cache_init(&decoder->singles);
    if (decoder->schema)
        grouper_init(&decoder->grouper, decoder->schema, &decoder->vocabulary->groups);
    for (size_t i = 0; decoder->schema && i < decoder->schema->classes.count; i++)
        APPEND(decoder->classes) =
            dictionary_intern(&decoder->vocabulary->labels, decoder->schema->classes.items[i]);
    for (IdField field = IDS_TRUTH; decoder->schema && field < IDS_RANK; field++)
        if (needs_list_reader(decoder->schema, field))
            open_list_reader(decoder, field);
}

void decoder_set_schema(Decoder *decoder, const Schema *schema) {
    rows_free(&decoder->source.rows);
    rows_init(&decoder->source.rows, &schema->layout);
    rewriter_free(&decoder->rewriter);
    rewriter_init(&decoder->rewriter, schema->rewriting);
    decoder->schema = schema;
    decoder->met_fraction = false;
    decoder->records = 0;
    decoder_forget(decoder);
}

void decoder_free(Decoder *decoder) {
    drop_ids(decoder);
    rows_free(&decoder->source.rows);
    buffer_free(&decoder->source.block.memory);
    buffer_free(&decoder->scratch);
    rewriter_free(&decoder->rewriter);
    list_free(&decoder->list);
    release(decoder->items.items);
    release(decoder->taught.items);
    release(decoder->classes.items);
    release(decoder->scores.items);
}

bool decoder_gives_lists(const Schema *schema, IdField field) {
    return needs_list_reader(schema, field) &&
           (TASKS[schema->task].cases != CASE_LABEL ||
            (schema->task == TASK_RANKED && field != IDS_TRUTH));
}

bool decoder_gives_ids(const Schema *schema, TaskId task, IdField field) {
    return reads_ids(schema, task, field) || (field == IDS_GROUP && schema->keys.count) ||
           (field == IDS_TRUTH && schema->lacks_truth);
}

/* Lays the run out for the fields that this input has. */
static void shape_run(Decoder *decoder, size_t count) {
    const Schema *const schema = decoder->schema;
    const TaskId task_id = decoder->met_fraction ? TASK_SCORES : schema->task;
    const Task *const task = &TASKS[task_id];
    const bool has_scores = task->has_scores && schema_field(schema, task->score_role)->used;
    Batch *const run = &decoder->run;
    *run = (Batch){FATE_RECORD, count, 1, .score_stride = count, .source = &decoder->source};
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (decoder_gives_lists(schema, field))
            run->lists[field] = list_reader_recalled(&decoder->readers[field]);
        else if (reads_ids(schema, task_id, field))
            run->ids[field] = decoder->ids[field];
    run->weights = schema_field(schema, ROLE_WEIGHT)->used ? decoder->weights : nullptr;
    run->score_count = task->scores_each_class ? decoder->classes.count : has_scores;
    decoder->scores.items = reserve(decoder->scores.items, &decoder->scores.capacity,
                                    count * run->score_count, sizeof(double));
    run->scores = has_scores ? decoder->scores.items : nullptr;
    run->rival_scores = schema_has_rival_scores(schema, task_id) ? decoder->rival_scores : nullptr;
    run->classes = task->scores_each_class ? decoder->classes.items : nullptr;
    decoder->served = 0;
}

static bool recall_weights(const Rows *rows, size_t count, double *weights) {
    const Column column = rows_column(rows, ROLE_WEIGHT);
    const Text all_text =
        text_between(rows_line(rows, 0).bytes, text_end(rows_line(rows, count - 1)));
    const bool may_have_commas =
        memchr(all_text.bytes, rows->layout->dialect.separator == ',' ? '"' : ',', all_text.size);
    column_numbers(column, count, weights);
    for (size_t row = 0; may_have_commas && row < count; row++)
        if (has_doubtful_comma(rows->layout->dialect, column_field(column, row)))
            weights[row] = NAN;
    bool all = true;
    for (size_t row = 0; row < count; row++)
        all &= is_weight(weights[row]);
    return all;
}

/* Most replies are new, but beside a known truth they need none of the rules for lines. */
static bool recall_replies(Decoder *decoder, IdField field, Column column) {
    const Batch *const run = &decoder->run;
    Id *const ids = decoder->ids[field];
    if (column_recall(column, run->count, &decoder->replies, ids))
        return true;
    if (!run->ids[IDS_TRUTH] || decoder->schema->task == TASK_OPEN)
        return false;
    bool all = true;
    for (size_t row = 0; row < run->count; row++) {
        if (ids[row] == NO_ID && run->ids[IDS_TRUTH][row] != NO_ID &&
            !rows_fault(&decoder->source.rows, row))
            judge_id(decoder, field, row);
        all &= ids[row] != NO_ID;
    }
    return all;
}

static bool recall_scores(Decoder *decoder, size_t role, double *scores) {
    if (!rewriting_reads_reply(decoder->schema->rewriting, role) && !decoder_lists_scores(decoder))
        return column_numbers(rows_column(&decoder->source.rows, role), decoder->run.count, scores);
    for (size_t row = 0; row < decoder->run.count; row++)
        scores[row] = NAN;
    return false;
}

static bool may_be_spacer(const Decoder *decoder, Lists lists, size_t row) {
    return !lists_length(lists, row) &&
           line_is_empty(decoder->schema->layout.dialect, rows_line(&decoder->source.rows, row));
}

/* Says in `ids` which rows are settled. A field with room for one label gets that there. */
static bool mark_lists(Decoder *decoder, IdField field) {
    const ListReader *const reader = &decoder->readers[field];
    const Lists lists = list_reader_recalled(reader);
    Id *const ids = decoder->ids[field];
    bool all = true;
    for (size_t row = 0; row < decoder->run.count; row++) {
        if (decoder->run.ids[field])
            ids[row] = lists_length(lists, row) == 1 ? *lists_at(lists, row) : NO_ID;
        else if (may_be_spacer(decoder, lists, row))
            ids[row] = NO_ID;
        else
            ids[row] = list_reader_is_settled(reader, row) ? SOME_LIST : NO_ID;
        all &= ids[row] != NO_ID;
    }
    return all;
}

static bool recall_lists(Decoder *decoder, IdField field) {
    ListReader *const reader = &decoder->readers[field];
    bool all = list_reader_recall(reader, &decoder->source.rows, decoder->run.count);
    if (decoder->run.ids[field])
        return mark_lists(decoder, field);
    decoder->run.lists[field] = list_reader_recalled(reader);
    if (reader->field.form == FORM_JOINED && decoder_doubts_empty_rows(decoder))
        for (size_t row = 0; row < decoder->run.count; row++)
            all &= !may_be_spacer(decoder, decoder->run.lists[field], row);
    return all;
}

/* The fast path. It fills the run, and returns whether that settled every row. */
static bool recall_run(Decoder *decoder) {
    const Rows *const rows = &decoder->source.rows;
    const Batch *const run = &decoder->run;
    bool all = !rows->has_faults;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        if (!decoder_reads(decoder, field))
            continue;
        const Column column = rows_column(rows, DECODED_ROLES[field]);
        if (field == IDS_GROUP)
            all &= column_recall(column, run->count, &decoder->groups, decoder->ids[field]);
        else if (decoder->readers[field].memory)
            all &= recall_lists(decoder, field);
        else if (rewriting_reads_reply(decoder->schema->rewriting, DECODED_ROLES[field]))
            all &= recall_replies(decoder, field, column);
        else if (decoder_form(decoder->schema, DECODED_ROLES[field]) == FORM_SINGLE)
            all &= column_recall(column, run->count, &decoder->singles, decoder->ids[field]);
        else if (field == IDS_TRUTH || !run->ids[IDS_TRUTH] ||
                 decoder_form(decoder->schema, ROLE_TRUTH) != FORM_LABEL)
            all &= column_recall(column, run->count, &decoder->labels, decoder->ids[field]);
        else
            all &= column_recall_beside(column, run->count, &decoder->labels, decoder->ids[field],
                                        rows_column(rows, ROLE_TRUTH), decoder->ids[IDS_TRUTH]);
    }
    if (run->weights)
        all &= recall_weights(rows, run->count, decoder->weights);
    for (size_t i = 0; i < run->score_count; i++)
        all &= recall_scores(decoder, decoder_score_role(decoder) + i,
                             decoder->scores.items + i * run->count);
    if (run->rival_scores)
        all &= recall_scores(decoder, ROLE_VERSUS, decoder->rival_scores);
    return all;
}

static bool is_settled(const Decoder *decoder, size_t row) {
    const Batch *const run = &decoder->run;
    bool settled =
        !rows_fault(&decoder->source.rows, row) && (!run->weights || is_weight(run->weights[row]));
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        settled &= !decoder_reads(decoder, field) || decoder->ids[field][row] != NO_ID;
    for (size_t i = 0; i < run->score_count; i++)
        settled &= !isnan(batch_scores(run, i)[row]);
    return settled && !(run->rival_scores && isnan(run->rival_scores[row]));
}

/* Adds the ids that no one column holds. */
static void complete_run(Decoder *decoder) {
    static const Id NO_TRUTHS[MOST_ROWS] = {EMPTY_ID};
    Batch *const run = &decoder->run;
    const bool is_recalled = decoder->is_uniform;
    const JudgedRows rows = {
        &decoder->source,     run->count,
        &decoder->is_uniform, decoder->fates,
        decoder->faults,      decoder->doubts_torn_line && decoder->source.block.lacked_end};
    grouper_apply(&decoder->grouper, rows, decoder->records, decoder->ids[IDS_GROUP]);
    if (decoder->schema->keys.count)
        run->ids[IDS_GROUP] = decoder->ids[IDS_GROUP];
    for (IdField field = IDS_TRUTH; !is_recalled && field < IDS_RANK; field++)
        if (run->lists[field].starts)
            run->lists[field] = list_reader_finish(&decoder->readers[field], run->count);
    if (decoder->schema->lacks_truth)
        run->ids[IDS_TRUTH] = NO_TRUTHS;
}

/* A first fraction ends the run before its row, which the next run then reads as a score. */
static void decode(Decoder *decoder, size_t count) {
    shape_run(decoder, count);
    decoder->is_uniform = recall_run(decoder);
    for (IdField field = IDS_TRUTH; !decoder->is_uniform && field < IDS_RANK; field++)
        if (decoder->run.lists[field].starts)
            mark_lists(decoder, field);
    const bool met_fraction = decoder->met_fraction;
    for (size_t row = 0; !decoder->is_uniform && row < decoder->run.count; row++) {
        decoder->fates[row] = is_settled(decoder, row) ? FATE_RECORD : judge_row(decoder, row);
        if (decoder->met_fraction != met_fraction)
            decoder->run.count = row;
    }
    if (decoder->run.count)
        complete_run(decoder);
}

Batch decoder_peek(Decoder *decoder, size_t most) {
    assert(most && decoder->source.rows.count);
    while (decoder->served == decoder->run.count)
        decode(decoder, MIN(most, decoder->source.rows.count));
    const Fate *const fates = decoder->fates + decoder->served;
    most = MIN(most, decoder->run.count - decoder->served);
    size_t count = decoder->is_uniform ? most : 1;
    while (count < most && fates[count] == *fates)
        count++;
    Batch batch = batch_slice(decoder->run, decoder->served, count);
    batch.fate = decoder->is_uniform ? FATE_RECORD : *fates;
    batch.row = 0;
    return batch;
}

void decoder_consume(Decoder *decoder, size_t count) {
    assert(decoder->served + count <= decoder->run.count);
    Source *const source = &decoder->source;
    LineAccount *const account = decoder->account;
    const Fate fate = decoder->is_uniform ? FATE_RECORD : decoder->fates[decoder->served];
    for (size_t row = 0; fate == FATE_BAD && row < count; row++) {
        const Text line = rows_line(&source->rows, row);
        account_describe(account, source->name, source_line(source, line.bytes),
                         decoder->faults[decoder->served + row], text_trim(line));
    }
    account->by_fate[fate] += count;
    decoder->records += fate <= FATE_UNWANTED ? count : 0;
    account->inner += source->rows.inner_lines;
    source->rows.inner_lines = 0;
    decoder->served += count;
    rows_consume(&source->rows, count);
}
