#include "record/stage.h"

/* In the order in which batches pass them. */
static Stage *(*const STAGES[])(const StageContext *context) = {
    pairing_open, late_open, screen_open,  likeliest_open, ranked_open,
    logits_open,  sets_open, meeting_open, spans_open};

Stage *stages_open(const StageContext *context, Stage *last) {
    Stage *first = last;
    for (size_t i = COUNT_OF(STAGES); i-- > 0;) {
        Stage *const stage = STAGES[i](context);
        if (stage) {
            stage->next = first;
            first = stage;
        }
    }
    return first;
}

void stages_close(Stage *first, const Stage *last) {
    for (Stage *next; first != last; first = next) {
        next = first->next;
        if (first->close)
            first->close(first);
        release(first);
    }
}

unsigned stages_needs(const Stage *first) {
    return first ? first->needs | stages_needs(first->next) : 0;
}
