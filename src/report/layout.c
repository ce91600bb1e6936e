#include "report/layout.h"

static const ReportLayout LAYOUTS[] = {
    [CASE_LABEL] =
        {
            .record = {"record", "records"},
            .class = {"class", "classes"},
            .cases = "records",
            .f1 = "macro_f1",
            .trend = "accuracy",
            .by_group = "records,accuracy,baseline,balanced_accuracy,macro_f1,mcc",
            .compared = "accuracy,balanced_accuracy,macro_f1,mcc",
            .compared_among_many = "accuracy,macro_f1",
            .row_sum = "total",
            .column_sum = "total",
            .shows_matrix = true,
        },
    [CASE_SET] =
        {
            .record = {"record", "records"},
            .class = {"class", "classes"},
            .cases = "sets",
            .accuracy = "sets that are exactly right",
            .f1 = "micro_f1",
            .trend = "micro_f1",
            .summary = "micro_f1,macro_f1,hamming_loss,accuracy",
            .by_group = "records,micro_f1,macro_f1,samples_f1,hamming_loss,accuracy",
            .compared = "micro_f1,macro_f1,samples_f1,hamming_loss,accuracy",
            .compared_among_many = "micro_f1,samples_f1,accuracy",
            .cell = "pred was wrongly predicted in a record where true was missed",
            .row_sum = "support",
            .column_sum = "predicted",
        },
    [CASE_SENTENCE] =
        {
            .record = {"token", "tokens"},
            .class = {"type", "types"},
            .cases = "spans",
            .accuracy = "tokens with the right tag",
            .f1 = "micro_f1",
            .trend = "micro_f1",
            .summary = "micro_f1,macro_f1,wrong_edges,accuracy",
            .by_group = "records,micro_precision,micro_recall,micro_f1,macro_f1,accuracy",
            .compared = "micro_precision,micro_recall,micro_f1,macro_f1",
            .compared_among_many = "micro_precision,micro_recall,micro_f1",
            .cell = "(none): the other side has no span with the same edges",
            .row_sum = "total",
            .column_sum = "total",
            .shows_matrix = true,
            .has_spurious = true,
        },
};

const ReportLayout *layout_of(const Result *result) {
    return &LAYOUTS[result->context->task->cases];
}
