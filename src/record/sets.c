/* The stage that makes sets of lists: within a record each label has one spelling, and comes once
 * on each side unless it is ignored. Where there are only scores, it predicts the set. */
#include "record/folds.h"
#include "record/stage.h"

constexpr double USUAL_THRESHOLD = 0.5;

/* What is known of a label, under the first of its spellings. */
typedef struct {
    uint64_t record; /* that last had it, as `spelling` */
    Id spelling;
    bool is_ignored;
} Member;

typedef struct {
    Stage stage;
    const StageContext *context;
    Folds folds;
    LIST(Member) members;
    bool has_ignored;
    LIST(uint64_t) last_lists; /* that had each label */
    uint64_t lists, records;   /* so far */
    LIST(uint8_t) opens;       /* by item, whether it is the first of its list */
    ListColumn predicted, sets[IDS_RANK];
} SetsStage;

static void meet_spellings(SetsStage *self) {
    const StageContext *const context = self->context;
    const Texts *const spellings = &context->vocabulary->labels.texts;
    folds_update(&self->folds, &context->vocabulary->labels, context->schema->folding);
    for (size_t id = self->members.count; id < spellings->count; id++) {
        const bool is_ignored =
            id != EMPTY_ID &&
            label_among(spellings->items[id], &context->options->ignored, context->schema->folding);
        APPEND(self->members) = (Member){.is_ignored = is_ignored};
        APPEND(self->last_lists) = 0;
        self->has_ignored |= is_ignored;
    }
}

static Lists predict(SetsStage *self, const Batch *batch) {
    const double given = self->context->threshold;
    const double threshold = isnan(given) ? USUAL_THRESHOLD : given;
    for (size_t line = 0; line < batch->count; line++) {
        Id *const ids = list_column_put(&self->predicted, line, batch->score_count);
        size_t count = 0;
        bool lacks_score = !batch->score_count;
        for (size_t column = 0; column < batch->score_count; column++) {
            const double score = batch_scores(batch, column)[line];
            ids[count] = batch->classes[column];
            count += score >= threshold;
            lacks_score |= isnan(score);
        }
        if (lacks_score)
            *list_column_put(&self->predicted, line, 1) = EMPTY_ID;
        else
            list_column_put(&self->predicted, line, count);
    }
    return list_column_view(&self->predicted);
}

/* One loop takes all the items, since a loop for each list would mispredict its end. */
static bool has_repeats(SetsStage *self, Lists lists, size_t count) {
    const size_t first = lists.starts[0], total = lists.starts[count] - first;
    uint8_t *const opens = self->opens.items =
        reserve(self->opens.items, &self->opens.capacity, total + 1, 1);
    memset(opens, 0, total);
    for (size_t line = 0; line < count; line++)
        opens[lists.starts[line] - first] = 1;
    uint64_t *const last_lists = self->last_lists.items, list = self->lists;
    bool any = false;
    UNROLL for (size_t i = 0; i < total; i++) {
        const Id id = lists.ids[first + i];
        list += opens[i];
        any |= last_lists[id] == list;
        last_lists[id] = list;
    }
    self->lists = list;
    return any;
}

static bool are_sets(SetsStage *self, const Batch *batch) {
    if (self->folds.has_aliases || self->has_ignored)
        return false;
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (batch->lists[field].starts && has_repeats(self, batch->lists[field], batch->count))
            return false;
    return true;
}

/* The spelling that a record has first stands for the others, so the order of records and the
 * number of threads leave no trace. */
static void make_set(SetsStage *self, Lists lists, size_t line, ListColumn *sets) {
    const Id *const list = lists_at(lists, line);
    const size_t length = lists_length(lists, line);
    Id *const set = list_column_put(sets, line, length);
    size_t count = 0;
    self->lists++;
    for (size_t i = 0; i < length; i++) {
        const Id label = self->folds.firsts.items[list[i]];
        Member *const member = &self->members.items[label];
        member->spelling = member->record == self->records ? member->spelling : list[i];
        member->record = self->records;
        set[count] = member->spelling;
        count += !member->is_ignored & (self->last_lists.items[label] != self->lists);
        self->last_lists.items[label] = self->lists;
    }
    list_column_put(sets, line, count);
}

static void make_sets(SetsStage *self, Batch *batch) {
    for (size_t line = 0; line < batch->count; line++) {
        self->records++;
        for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
            if (batch->lists[field].starts)
                make_set(self, batch->lists[field], line, &self->sets[field]);
    }
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        if (batch->lists[field].starts)
            batch->lists[field] = list_column_view(&self->sets[field]);
}

/* A field of one label beside a field of sets is a set of one. */
static void list_lone_labels(Batch *batch, uint32_t *starts) {
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++) {
        if (field == IDS_GROUP || !batch->ids[field])
            continue;
        for (uint32_t line = 0; line <= batch->count; line++)
            starts[line] = line;
        batch->lists[field] = (Lists){starts, batch->ids[field]};
        batch->ids[field] = nullptr;
    }
}

static void take(Stage *stage, Batch batch) {
    SetsStage *const self = (SetsStage *)stage;
    uint32_t starts[MOST_ROWS + 1];
    if (batch.fate <= FATE_ASIDE && batch.count) {
        assert(batch.count <= MOST_ROWS);
        meet_spellings(self);
        list_lone_labels(&batch, starts);
        if (!batch.lists[IDS_PRED].starts)
            batch.lists[IDS_PRED] = predict(self, &batch);
        if (!are_sets(self, &batch))
            make_sets(self, &batch);
    }
    stage_pass(stage->next, batch);
}

static void close_stage(Stage *stage) {
    SetsStage *const self = (SetsStage *)stage;
    folds_free(&self->folds);
    release(self->members.items);
    release(self->last_lists.items);
    release(self->opens.items);
    list_column_free(&self->predicted);
    for (IdField field = IDS_TRUTH; field < IDS_RANK; field++)
        list_column_free(&self->sets[field]);
}

Stage *sets_open(const StageContext *context) {
    if (TASKS[context->schema->task].cases != CASE_SET)
        return nullptr;
    SetsStage *const self = allocate(1, sizeof *self);
    self->stage = (Stage){take, close_stage};
    self->context = context;
    return &self->stage;
}
