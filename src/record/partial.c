#include "record/partial.h"

#include <math.h>

static_assert(PARTIAL_SCORES <= UINT8_MAX && (int)FATE_UNWANTED <= PARTIAL_FATE,
              "a kind is a byte");

uint8_t partial_lists(const Batch *batch) {
    unsigned listed = 0;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        listed |= batch->lists[field].starts ? (unsigned)PARTIAL_TRUTH << field : 0;
    return (uint8_t)listed;
}

uint8_t partial_lists_of_schema(const Schema *schema) {
    unsigned listed = 0;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (decoder_gives_lists(schema, field))
            listed |= (unsigned)PARTIAL_TRUTH << field;
    return (uint8_t)listed;
}

uint8_t partial_kind(const Batch *batch) {
    assert(fate_has_partner(batch->fate));
    unsigned kind = (unsigned)batch->fate | partial_lists(batch);
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        kind |= batch->ids[field] ? (unsigned)PARTIAL_TRUTH << field : 0;
    return (uint8_t)(kind | (batch->weights ? PARTIAL_WEIGHT : 0) |
                     (batch->scores ? PARTIAL_SCORES : 0));
}

uint8_t partial_kind_of_schema(const Schema *schema) {
    const Task *const task = &TASKS[schema->task];
    unsigned kind = schema_field(schema, ROLE_WEIGHT)->used ? PARTIAL_WEIGHT : 0;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (decoder_gives_ids(schema, schema->task, field))
            kind |= (unsigned)PARTIAL_TRUTH << field;
    if (task->has_scores && schema_field(schema, task->score_role)->used)
        kind |= PARTIAL_SCORES;
    return (uint8_t)kind;
}

static uint32_t length_of(const Batch *batch, IdField field, size_t line) {
    return batch->fate < FATE_BAD ? (uint32_t)lists_length(batch->lists[field], line) : 0;
}

size_t partial_size(const Batch *batch, size_t line) {
    size_t size =
        ((batch->scores ? batch->score_count : 0) + !!batch->weights + !!batch->rival_scores) *
        sizeof(double);
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (batch->lists[field].starts)
            size += sizeof(uint32_t) + length_of(batch, field, line) * sizeof(Id);
        else if (batch->ids[field])
            size += sizeof(Id);
    return size;
}

static char *put(char *bytes, const void *value, size_t size) {
    return (char *)memcpy(bytes, value, size) + size;
}

static char *put_list(char *bytes, const Batch *batch, IdField field, size_t line) {
    const uint32_t length = length_of(batch, field, line);
    bytes = put(bytes, &length, sizeof length);
    return length ? put(bytes, lists_at(batch->lists[field], line), length * sizeof(Id)) : bytes;
}

void partial_pack(const Batch *batch, size_t line, char *bytes) {
    UNROLL for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        if (field != IDS_GROUP && batch->lists[field].starts)
            bytes = put_list(bytes, batch, field, line);
    }
    UNROLL for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        if (batch->ids[field])
            bytes = put(bytes, &batch->ids[field][line], sizeof(Id));
    }
    if (batch->weights)
        bytes = put(bytes, &batch->weights[line], sizeof(double));
    for (size_t i = 0; batch->scores && i < batch->score_count; i++)
        bytes = put(bytes, &batch_scores(batch, i)[line], sizeof(double));
    if (batch->rival_scores)
        put(bytes, &batch->rival_scores[line], sizeof(double));
}

Id partial_group(Partial partial, uint8_t listed) {
    Id group = EMPTY_ID;
    if (!(partial.kind & PARTIAL_GROUP))
        return group;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (partial.kind & listed & PARTIAL_TRUTH << field) {
            uint32_t length;
            memcpy(&length, partial.bytes, sizeof length);
            partial.bytes += sizeof length + length * sizeof(Id);
        }
    const unsigned before =
        count_ones(partial.kind & ~(unsigned)listed & (PARTIAL_TRUTH | PARTIAL_PRED));
    memcpy(&group, partial.bytes + before * sizeof(Id), sizeof group);
    return group;
}

static char *translate(char *bytes, size_t count, const Dictionary *from, Dictionary *to) {
    for (Id id; count--;) {
        memcpy(&id, bytes, sizeof id);
        id = dictionary_intern(to, from->texts.items[id]);
        bytes = put(bytes, &id, sizeof id);
    }
    return bytes;
}

void partial_translate(uint8_t kind, uint8_t listed, char *bytes, const Vocabulary *from,
                       Vocabulary *to) {
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (kind & listed & PARTIAL_TRUTH << field) {
            uint32_t length;
            memcpy(&length, bytes, sizeof length);
            bytes = translate(bytes + sizeof length, length, &from->labels, &to->labels);
        }
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (kind & ~listed & PARTIAL_TRUTH << field)
            bytes = field == IDS_GROUP ? translate(bytes, 1, &from->groups, &to->groups)
                                       : translate(bytes, 1, &from->labels, &to->labels);
}

static void get(Partial *partial, void *value, const void *empty, size_t size) {
    memcpy(value, partial->bytes ? partial->bytes : empty, size);
    if (partial->bytes)
        partial->bytes += size;
}

void assembly_init(Assembly *assembly, const StageContext *context) {
    const Texts *const classes = &context->schema->classes;
    assembly->union_of_groups.groups = &context->vocabulary->groups;
    assembly->score_count = MAX(classes->count, 1);
    assembly->has_versus = schema_field(context->schema, ROLE_VERSUS)->used;
    assembly->classes = classes->count ? allocate(classes->count, sizeof(Id)) : nullptr;
    for (size_t i = 0; i < classes->count; i++)
        assembly->classes[i] = dictionary_find(&context->vocabulary->labels, classes->items[i]);
}

void assembly_free(Assembly *assembly) {
    group_union_free(&assembly->union_of_groups);
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        list_column_free(&assembly->lists[field]);
    release(assembly->scores.items);
    release(assembly->classes);
}

constexpr Id NO_LABEL = EMPTY_ID;

/* Returns what is left of the bytes. */
static const char *set_lists(Assembly *assembly, size_t line, Partial partial) {
    constexpr uint32_t ONE = 1;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        if (!(partial.kind & assembly->listed & PARTIAL_TRUTH << field))
            continue;
        uint32_t length;
        get(&partial, &length, &ONE, sizeof length);
        get(&partial, list_column_put(&assembly->lists[field], line, length), &NO_LABEL,
            length * sizeof(Id));
    }
    return partial.bytes;
}

void assembly_set(Assembly *assembly, size_t line, Partial partial) {
    constexpr double ONE = 1;
    constexpr double NO_SCORE = NAN;
    const int singles = partial.kind & ~assembly->listed;
    if (singles != partial.kind)
        partial.bytes = set_lists(assembly, line, partial);
    UNROLL for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        if (singles & PARTIAL_TRUTH << field)
            get(&partial, &assembly->ids[field][line], &NO_LABEL, sizeof(Id));
    }
    if (partial.kind & PARTIAL_WEIGHT)
        get(&partial, &assembly->weights[line], &ONE, sizeof(double));
    if (!(partial.kind & PARTIAL_SCORES))
        return;
    assembly->scores.items = reserve(assembly->scores.items, &assembly->scores.capacity,
                                     assembly->score_count * MOST_ROWS, sizeof(double));
    for (size_t i = 0; i < assembly->score_count; i++)
        get(&partial, &assembly->scores.items[i * MOST_ROWS + line], &NO_SCORE, sizeof(double));
    if (assembly_has_rival_scores(assembly, partial.kind))
        get(&partial, &assembly->rival_scores[line], &NO_SCORE, sizeof(double));
}

Batch assembly_batch(const Assembly *assembly, uint8_t kind, size_t count) {
    Batch batch = {(Fate)(kind & PARTIAL_FATE), count, 1, .score_stride = MOST_ROWS,
                   .id_texts = assembly->id_texts};
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (kind & assembly->listed & PARTIAL_TRUTH << field)
            batch.lists[field] = list_column_view(&assembly->lists[field]);
        else if (kind & PARTIAL_TRUTH << field)
            batch.ids[field] = assembly->ids[field];
    batch.weights = kind & PARTIAL_WEIGHT ? assembly->weights : nullptr;
    if (kind & PARTIAL_SCORES) {
        batch.scores = assembly->scores.items;
        batch.score_count = assembly->score_count;
        batch.classes = assembly->classes;
        batch.rival_scores =
            assembly_has_rival_scores(assembly, kind) ? assembly->rival_scores : nullptr;
    }
    return batch;
}

void assembly_flush(Assembly *assembly) {
    if (assembly->count)
        stage_pass(assembly->next, assembly_batch(assembly, assembly->kind, assembly->count));
    assembly->count = 0;
}

void assembly_add(Assembly *assembly, Partial a, Partial b, Text id) {
    const Fate fate = fate_of_pair((Fate)(a.kind & PARTIAL_FATE), (Fate)(b.kind & PARTIAL_FATE));
    const uint8_t kind = (uint8_t)((unsigned)((a.kind | b.kind) & ~PARTIAL_FATE) | fate);
    if (kind != assembly->kind || assembly->count == BATCH_ROWS)
        assembly_flush(assembly);
    assembly->kind = kind;
    assembly->id_texts[assembly->count] = id;
    assembly_set(assembly, assembly->count, a);
    Id *const group = &assembly->ids[IDS_GROUP][assembly->count];
    const Id first_half = *group;
    assembly_set(assembly, assembly->count++, b);
    if (a.kind & b.kind & PARTIAL_GROUP)
        *group = group_unite(&assembly->union_of_groups, first_half, *group);
}

Batch partial_unite(Assembly *assembly, Batch predictions, const Batch *truths) {
    const Id *const halves = truths->ids[IDS_GROUP] ? predictions.ids[IDS_GROUP] : nullptr;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (truths->ids[field] || truths->lists[field].starts) {
            predictions.ids[field] = truths->ids[field];
            predictions.lists[field] = truths->lists[field];
        }
    for (size_t i = 0; halves && i < predictions.count; i++)
        assembly->united_groups[i] =
            group_unite(&assembly->union_of_groups, halves[i], truths->ids[IDS_GROUP][i]);
    if (halves)
        predictions.ids[IDS_GROUP] = assembly->united_groups;
    if (truths->weights)
        predictions.weights = truths->weights;
    predictions.fate = fate_of_pair(predictions.fate, truths->fate);
    return predictions;
}
