/* Takes a tally through every view and format, for the sanitizers to watch. */
#ifndef CMX_TESTS_REPORT_H
#define CMX_TESTS_REPORT_H

#include "format/format.h"
#include "metric/build.h"
#include "report/doubts.h"
#include "report/view.h"

static inline void report_in_some_way(Tally *tally, size_t choice) {
    const MetricOptions settings = {
        .threshold = NAN, .fp_cost = NAN, .beta = 1, .confidence = 0.95, .top_k = 2};
    const Format *const format = &FORMATS[choice % (FORMAT_COUNT - 1)];
    ReportOptions options = {.audience = format->audience, .digits = 4};
    const ViewId view = (ViewId)(choice / FORMAT_COUNT % (2 * VIEW_COUNT));
    if (view < VIEW_COUNT && (format->audience != FOR_FIGURE || VIEWS[view].has_picture))
        view_want(&options, view);

    Evaluation evaluation = evaluation_build(tally, &settings);
    Doubts doubts = {};
    Document document;
    Buffer out = {};

    doubts_collect(&doubts, &evaluation, &options, &(Conditions){});
    document_build(&document, &evaluation, &options);
    format->write(&out, &document,
                  &(Style){4, .color = choice & 1, .unicode = choice & 2, .width = choice % 90});
    buffer_free(&out);
    arena_free(&document.arena);
    doubts_free(&doubts);
    evaluation_free(&evaluation);
}

#endif
