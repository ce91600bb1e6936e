#include "run/audit.h"

#include "base/glyph.h"
#include "base/message.h"
#include "record/judge.h"

#include <inttypes.h>

static bool has_its_keys(const Decoder *decoder, bool awaits_keys, bool aloud) {
    const Layout *const layout = decoder->source.rows.layout;
    bool has_all = true;
    for (size_t i = 0; layout && layout->syntax->has_keys && i < layout_field_count(layout); i++) {
        const Field field = *layout_field(layout, i);
        const bool is_lacking =
            layout_lacks_key(layout, i) && !(decoder->source.rows.met & rows_field_bit(i));
        const bool is_awaited = awaits_keys && i != ROLE_ID;
        if (is_awaited && aloud)
            message_while(is_lacking, STANDING_NOTE, "%s: no line has had the field \"%s\" yet",
                          decoder->source.name, glyph_shown(field.name).string);
        if (is_awaited || !is_lacking)
            continue;
        if (aloud)
            message_error(
                "%s: no line has the field \"%s\"; a field is a key, or a path such as a.b",
                decoder->source.name, glyph_shown(field.name).string);
        has_all = false;
    }
    return has_all;
}

bool audit_keys(const Worker *worker, bool aloud) {
    const Decoder *const truths = worker->pairing ? &worker->pairing->truths : worker->late_truths;
    const bool has_truths = !truths || has_its_keys(truths, false, aloud);
    return has_its_keys(&worker->decoder, worker->options->awaits_keys, aloud) && has_truths;
}

/* A header that is sure may still have had repeats that were records, if it has no other names. */
static bool header_is_sure(const Decoder *decoder) {
    const Schema *const schema = decoder->schema;
    if (!schema || !TASKS[schema->task].reads_label ||
        !(schema->header.is_guessed || decoder->account->by_fate[FATE_HEADER]))
        return true;
    const size_t chosen =
        (size_t)schema_field(schema, ROLE_TRUTH)->used + schema_field(schema, ROLE_PRED)->used;
    size_t labels = 0;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        labels += schema_field(schema, role)->name.size &&
                  dictionary_find(&decoder->vocabulary->labels, schema_field(schema, role)->name) !=
                      NO_ID;
    if (!schema->repeatable.count || labels < chosen ||
        (!schema->header.is_guessed && labels < schema->repeatable.filled))
        return true;
    message_error("%s: \"%s\" was taken for a header, but its names are labels too; --no-header "
                  "makes it a record",
                  decoder->source.name, glyph_shown(text_trim(schema->repeatable.raw)).string);
    return false;
}

bool audit_skipped_lines(const Worker *worker) {
    const Texts *const comments = &worker->account.comments.texts;
    for (size_t i = 0; i < comments->count; i++)
        if (judge_are_labels(comments->items[i], &worker->decoder.vocabulary->labels)) {
            message_error(
                "a line that starts with # was taken for a comment before its label \"%s\" was "
                "known; indent such lines if they are records, or else remove them",
                glyph_shown(label_trim(comments->items[i])).string);
            return false;
        }
    return header_is_sure(&worker->decoder) &&
           (!worker->pairing || header_is_sure(&worker->pairing->truths));
}

bool audit_scheme(const Worker *worker) {
    const Scheme scheme = worker->sentence.chunker.scheme;
    const bool is_mixed =
        scheme.counted_no_end || (scheme.truth_lacked_end && !scheme.truth_had_end);
    if (!scheme.has_ends || !is_mixed)
        return true;
    message_error("%s: some spans are in BIO, but others have tags such as E-PER or S-PER; "
                  "--spans=strict needs one scheme, and plain --spans reads both",
                  worker->decoder.source.name);
    return false;
}

bool audit_scores(const Tally *tally, const Config *config) {
    (config->skip_bad ? message_note : message_error)(
        "lines with a word such as \"%s\" among the scores are bad; -l reads labels instead",
        glyph_shown(tally->vocabulary.labels.texts.items[tally->word_among_scores]).string);
    if (config->worker.stops_at_bad_line)
        exit(STATUS_TROUBLE);
    return config->skip_bad;
}

static void note_unpaired(const char *lead, const JoinSide *side, const char *what,
                          const char *outcome) {
    const uint64_t count = side->unpaired;
    if (count)
        message_note("%s%" PRIu64 " %s%s %s (%s id \"%s\")", lead, count, what,
                     count == 1 ? " has" : "s have", outcome, count == 1 ? "the" : "such as the",
                     glyph_shown(buffer_text(&side->example)).string);
}

static void audit_join(const char *lead, const Join *join) {
    const JoinSide *const truths = &join->sides[SIDE_TRUTH];
    const JoinSide *const others = &join->sides[SIDE_PREDICTION];
    if (!join->pairs && truths->unpaired && others->unpaired)
        message_fatal(
            "%s--truth %s: no id matches: it has \"%s\" where the predictions have \"%s\"; "
            "name the fields with --id TRUTHS,PREDICTIONS, or pair by position with "
            "--id @line",
            lead, join->truth_name, glyph_shown(buffer_text(&truths->example)).string,
            glyph_shown(buffer_text(&others->example)).string);
    note_unpaired(lead, truths, "truth",
                  others->kind & PARTIAL_SCORES ? "no score, which counts as missing"
                                                : "no prediction, which counts as wrong");
    note_unpaired(lead, others, "prediction", "no truth, which counts as missing");
    if (others->waiting)
        message_note("left out the predictions that still waited for their truths: %zu",
                     (size_t)others->waiting);
}

static void audit_positions(const char *lead, const Pairing *pairing, const Schema *predictions,
                            bool is_complete) {
    const PairingSide ours = pairing->prediction_side, theirs = pairing->truth_side;
    const char *const name = pairing->truths.source.name;
    const bool has_sentences = tags_come_singly(predictions);
    if (is_complete && !has_sentences && ours.lines + ours.gaps == theirs.lines + theirs.gaps &&
        ours.digest != theirs.digest &&
        MIN(predictions->layout.width, pairing->truths.schema->layout.width) == 1)
        message_fatal(
            "%s--truth %s has as many lines as the predictions, but empty ones in other places, or "
            "headers; if they are missing values, join the files with paste, and else remove them",
            lead, name);
    if (is_complete ? ours.lines != theirs.lines : ours.lines > theirs.lines)
        message_fatal(
            "%s--truth %s has %" PRIu64 " records, but there are %" PRIu64
            " predictions; they pair up line by line, so check for a header or a lost line",
            lead, name, theirs.lines, ours.lines);
    if (is_complete && has_sentences && ours.breaks.digest && theirs.breaks.digest &&
        ours.breaks.digest != theirs.breaks.digest)
        message_fatal("%s--truth %s has as many tokens as the predictions, but its sentences end "
                      "in other places; check for a lost or an extra line",
                      lead, name);
}

void audit_pairing(const Pairing *pairing, const Schema *predictions, bool is_complete,
                   const char *name) {
    Buffer lead = {};
    if (name)
        buffer_printf(&lead, "%s: ", name);
    if (pairing->is_by_id)
        audit_join(buffer_string(&lead), &pairing->join);
    else
        audit_positions(buffer_string(&lead), pairing, predictions, is_complete);
    buffer_free(&lead);
}

bool audit_late(const Late *late, bool goes_on) {
    const size_t truths = late->waiting[SIDE_TRUTH];
    const uint64_t dropped = late->given_up[SIDE_TRUTH];
    if (!late->has_had_halves && !goes_on)
        message_note("--id paired nothing, since no line has only a truth or only a prediction");
    if (dropped)
        message_note("ignored %" PRIu64 " truth%s that no prediction waited for", dropped,
                     dropped == 1 ? "" : "s");
    if (truths)
        message_note("%zu truth%s no prediction%s", truths, truths == 1 ? " has" : "s have",
                     goes_on ? " yet" : "");
    if (goes_on || late->pairs || !truths || !late->waiting[SIDE_PREDICTION])
        return true;
    message_error("no truth has the id of a prediction; name the field that they share with --id");
    return false;
}
