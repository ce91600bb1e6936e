#include "record/judge.h"

#include "base/number.h"
#include "detect/header.h"
#include "scan/ruled.h"

/* Replies that repeat are few and short. Caching the rest would only cost time and memory. */
enum { MOST_CACHED_REPLIES = 1024, LONGEST_CACHED_REPLY = 32 };

static Text text_of_field(Decoder *decoder, size_t role, size_t row) {
    Text text;
    if (decoder_form(decoder->schema, role) != FORM_SINGLE)
        return judge_text(decoder, role, row);
    judge_single(decoder, (Role)role, row, &text);
    return text;
}

static Fault check_field(Decoder *decoder, size_t role, size_t row) {
    Text text;
    return decoder_form(decoder->schema, role) == FORM_SINGLE
               ? judge_single(decoder, (Role)role, row, &text)
               : judge_check(decoder, role, row);
}

/* Whether a field has brackets or marks, which tell a record better than its labels do. */
static bool is_formal(const Decoder *decoder, IdField field) {
    return decoder->readers[field].memory && decoder->readers[field].field.form != FORM_JOINED;
}

/* A JSON string may have white space around a number. */
static Text number_in(Decoder *decoder, size_t role, size_t row) {
    const Text text = text_of_field(decoder, role, row);
    return label_trim(rewriting_reads_reply(decoder->schema->rewriting, role)
                          ? rewriter_extract(&decoder->rewriter, text)
                          : text);
}

static Text label_in(Decoder *decoder, IdField field, size_t row) {
    const Role role = DECODED_ROLES[field];
    return rewriter_label(&decoder->rewriter, role, text_of_field(decoder, role, row));
}

static HeaderLikeness compare_with_header(Decoder *decoder, size_t row) {
    const Schema *const schema = decoder->schema;
    const Rows *const rows = &decoder->source.rows;
    const size_t role = schema_field(schema, ROLE_TRUTH)->used ? ROLE_TRUTH
                        : schema->classes.count                ? ROLE_PROBS
                                                               : ROLE_PRED;
    if (!schema->repeatable.count ||
        (!rows_fault(rows, row) &&
         column_named(&schema->repeatable, text_of_field(decoder, role, row)) == NO_COLUMN))
        return UNLIKE_HEADER;
    const Text line = rows_line(rows, row);
    Sample sample;
    sample_read(&sample, (Text){line.bytes, line.size + 1}, &TABLE_SYNTAX, schema->layout.dialect);
    const HeaderLikeness likeness = header_compare(&schema->repeatable, sample.lines);
    sample_free(&sample);
    return likeness;
}

/* Files that are joined by cat repeat what stands above their headers. */
static bool is_title(const Schema *schema, Text line) {
    for (size_t row = 0;
         schema_has_header(schema) && row < MIN(schema->first_row, schema->header.line); row++)
        if (text_equal(line, schema->sample.lines[row].raw))
            return true;
    if (text_is(text_trim(line), "```")) /* closes a Markdown fence */
        return true;
    return schema->start && text_starts_with(line, "sep=") &&
           text_trim(line).size <= strlen("sep=;");
}

/* A ruled table of one column has no bars, so no converter has taken its footer off. */
static bool is_footer(const Schema *schema, Text line) {
    return schema->layout.width == 1 && schema_has_header(schema) &&
           schema->first_row > schema->header.line + 1 && ruled_is_footer(line);
}

bool judge_are_labels(Text fields, const Dictionary *labels) {
    while (fields.size)
        if (dictionary_find(labels, text_cut(&fields, '\n')) == NO_ID)
            return false;
    return true;
}

static void keep_comment(Decoder *decoder, Text fields) {
    if (decoder->account->comments.texts.count < MOST_COMMENTS_KEPT)
        dictionary_intern(&decoder->account->comments, fields);
}

static bool may_be_score(const Decoder *decoder, IdField field) {
    return decoder->schema->task == TASK_OPEN &&
           (field == IDS_PRED ||
            (field == IDS_VERSUS && schema_has_rival_scores(decoder->schema, TASK_SCORES)));
}

/* Whether what looks like a comment or a title has known labels and numbers where a record has
 * them. If only its labels are unknown, they are kept, in case they become known. */
static bool has_fields_of_record(Decoder *decoder, size_t row) {
    const Batch *const run = &decoder->run;
    for (size_t i = 0; i < run->score_count; i++)
        if (isnan(batch_scores(run, i)[row]))
            return false;
    Buffer fields = {};
    bool is_whole = true;
    for (IdField field = IDS_TRUTH; field <= IDS_PRED; field++) {
        if (is_formal(decoder, field))
            is_whole = is_whole && judge_holds_list(decoder, field, row);
        if (!decoder_reads(decoder, field) || is_formal(decoder, field))
            continue;
        const Text label = label_in(decoder, field, row);
        is_whole = is_whole && label.size && label.size <= LONGEST_EXCERPT;
        const bool is_score = may_be_score(decoder, field) && is_fraction(number_parse(label));
        if (!is_score && dictionary_find(&decoder->schema->labels, label) == NO_ID) {
            buffer_add(&fields, label);
            buffer_add_byte(&fields, '\n');
        }
    }
    const bool known =
        is_whole && judge_are_labels(buffer_text(&fields), &decoder->vocabulary->labels);
    if (is_whole && !known)
        keep_comment(decoder, buffer_text(&fields));
    buffer_free(&fields);
    return known;
}

static bool is_word_in(Decoder *decoder, size_t role, size_t row) {
    const Text text = number_in(decoder, role, row);
    return !label_means_missing(text) && !label_is_number(text);
}

static bool has_word_for_number(Decoder *decoder, size_t row) {
    bool has_word = decoder->run.weights && is_word_in(decoder, ROLE_WEIGHT, row);
    const size_t scores = decoder_lists_scores(decoder) ? 0 : decoder->run.score_count;
    for (size_t i = 0; i < scores && !has_word; i++)
        has_word = is_word_in(decoder, decoder_score_role(decoder) + i, row);
    return has_word;
}

/* Whether a line that starts with "#" is a comment though it has a record's width: it has no known
 * label, and either cannot be a record or goes on with a blank. Such labels are kept too. */
static bool is_fitting_comment(Decoder *decoder, size_t row, Text line) {
    const Schema *const schema = decoder->schema;
    if (is_formal(decoder, IDS_TRUTH))
        return !judge_holds_list(decoder, IDS_TRUTH, row) &&
               !(is_formal(decoder, IDS_PRED) && judge_holds_list(decoder, IDS_PRED, row));
    const bool has_word = has_word_for_number(decoder, row);
    if (!has_word && !line_has_lone_hash(schema->layout.dialect, line))
        return false;
    Text labels[2];
    size_t count = 0;
    for (IdField field = IDS_TRUTH; field <= IDS_PRED; field++) {
        if (!decoder_reads(decoder, field) || is_formal(decoder, field))
            continue;
        const Text label = label_in(decoder, field, row);
        if (!has_word && (text_is(label, "#") || !label.size))
            continue;
        if (dictionary_find(&schema->labels, label) != NO_ID ||
            (!has_word && dictionary_find(&decoder->vocabulary->labels, label) != NO_ID))
            return false;
        labels[count++] = text_trim(judge_raw(decoder, DECODED_ROLES[field], row));
    }
    if (has_word || !count || (count == 2 && text_equal(labels[0], labels[1])))
        return has_word;
    for (size_t i = 0; i < count; i++)
        keep_comment(decoder, (Text){labels[i].bytes, MIN(labels[i].size, LONGEST_EXCERPT)});
    return true;
}

bool judge_is_torn(const Decoder *decoder, const Dictionary *labels, Text raw, Text label) {
    const Block *const block = &decoder->source.block;
    if (!decoder->doubts_torn_line || !block->lacked_end ||
        text_end(raw) + 1 != text_end(block->text) ||
        (label.size && dictionary_find(labels, label) != NO_ID))
        return false;
    for (const Text *known = labels->texts.items; known < labels->texts.items + labels->texts.count;
         known++)
        if (known->size > label.size && text_equal((Text){known->bytes, label.size}, label))
            return true;
    return false;
}

bool judge_needs_no_rules(const Decoder *decoder, Text label) {
    const Schema *const schema = decoder->schema;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED && schema->repeatable.count; role++)
        if (text_equal_ignoring_case(label, schema_field(schema, role)->name))
            return false;
    return label.size && !(schema->task == TASK_OPEN && !decoder->met_fraction &&
                           is_fraction(number_parse(label)));
}

static void cache_label(Decoder *decoder, Role role, Text raw, Text text, Id id) {
    if (!rewriting_reads_reply(decoder->schema->rewriting, role)) {
        if (id != EMPTY_ID && judge_needs_no_rules(decoder, text))
            cache_add(decoder_form(decoder->schema, role) == FORM_SINGLE ? &decoder->singles
                                                                         : &decoder->labels,
                      raw, id);
    } else if (raw.size <= LONGEST_CACHED_REPLY && decoder->replies.count < MOST_CACHED_REPLIES &&
               judge_needs_no_rules(decoder, text)) {
        cache_add(&decoder->replies, raw, id);
    }
}

/* A label that was renamed is whole, and nothing tells whether a reply is. */
static bool is_torn_label(const Decoder *decoder, Role role, Text raw, Text text, Text label) {
    const Rewriting *const rewriting = decoder->schema->rewriting;
    if (rewriting_reads_reply(rewriting, role) || label.bytes != text.bytes)
        return false;
    const Dictionary *const labels = &decoder->vocabulary->labels;
    return judge_is_torn(decoder, labels, raw, label) ||
           (rewriting && judge_is_torn(decoder, &rewriting->old_names, raw, label) &&
            dictionary_find(labels, label) == NO_ID);
}

Fault judge_id(Decoder *decoder, IdField field, size_t row) {
    const Role role = DECODED_ROLES[field];
    const bool is_group = field == IDS_GROUP;
    if (decoder->readers[field].memory)
        return judge_list(decoder, field, row);
    const Fault fault = check_field(decoder, role, row);
    if (fault)
        return fault;
    const Text raw = judge_raw(decoder, role, row), text = text_of_field(decoder, role, row),
               label = is_group ? text : rewriter_label(&decoder->rewriter, role, text);
    if (label.size > LONGEST_LABEL)
        return FAULT_LONG_LABEL;
    Dictionary *const known =
        is_group ? &decoder->vocabulary->groups : &decoder->vocabulary->labels;
    if (is_group ? judge_is_torn(decoder, known, raw, text)
                 : is_torn_label(decoder, role, raw, text, label))
        return FAULT_TORN_LINE;
    if (may_be_score(decoder, field) && is_fraction(number_parse(label_trim(label)))) {
        decoder->met_fraction = true;
        return FAULT_NONE;
    }
    const Id id = decoder->ids[field][row] = dictionary_intern(known, label);
    if (is_group)
        cache_add(&decoder->groups, raw, id);
    else
        cache_label(decoder, role, raw, text, id);
    return FAULT_NONE;
}

/* One that is missing stays NaN. */
static Fault read_score(Decoder *decoder, size_t role, size_t row, double *score) {
    if (!isnan(*score))
        return FAULT_NONE;
    const Fault fault = check_field(decoder, role, row);
    const Text text = number_in(decoder, role, row);
    if (label_means_missing(text))
        return FAULT_NONE;
    return fault ? fault : isnan(*score = number_parse(text)) ? FAULT_SCORE : FAULT_NONE;
}

/* A rival with no score is like one with no label: the record still counts. */
static Fault read_scores(Decoder *decoder, size_t row, Role first_role, bool *lacks_one) {
    if (decoder_lists_scores(decoder))
        return judge_listed_scores(decoder, row, lacks_one);
    for (size_t i = 0; i < decoder->run.score_count; i++) {
        double *const score = &decoder->scores.items[i * decoder->run.score_stride + row];
        const Fault fault = read_score(decoder, first_role + i, row, score);
        if (fault)
            return fault;
        *lacks_one = *lacks_one || isnan(*score);
    }
    return decoder->run.rival_scores
               ? read_score(decoder, ROLE_VERSUS, row, &decoder->rival_scores[row])
               : FAULT_NONE;
}

/* Another kind of event in a log has no weight, and no truth either. */
static Fault read_weight(Decoder *decoder, size_t row, bool lacks_truth) {
    const Text text = number_in(decoder, ROLE_WEIGHT, row);
    if (has_doubtful_comma(decoder->schema->layout.dialect, judge_raw(decoder, ROLE_WEIGHT, row)))
        return FAULT_WEIGHT_COMMA;
    decoder->weights[row] = !text.size && lacks_truth ? 1 : number_parse(text);
    return is_weight(decoder->weights[row]) ? FAULT_NONE : FAULT_WEIGHT;
}

static Fault read_fields(Decoder *decoder, size_t row, bool *is_aside) {
    const Batch *const run = &decoder->run;
    const Role score_role = decoder_score_role(decoder);
    Fault fault = FAULT_NONE;
    for (IdField field = IDS_TRUTH; field < IDS_RANK && !fault; field++)
        if (decoder_reads(decoder, field) && decoder->ids[field][row] == NO_ID)
            fault = judge_id(decoder, field, row);
    const IdField essential = decoder->schema->lacks_truth ? IDS_PRED : IDS_TRUTH;
    *is_aside = decoder_reads(decoder, essential) && decoder->ids[essential][row] == EMPTY_ID;
    if (!fault && run->weights && !is_weight(run->weights[row]))
        fault = read_weight(decoder, row, *is_aside || decoder->schema->has_halves);
    return fault ? fault : read_scores(decoder, row, score_role, is_aside);
}

/* Whether a row of empty fields is a record all the same, of empty sets. */
static bool may_be_empty(const Decoder *decoder, size_t row) {
    bool may = !rows_fault(&decoder->source.rows, row) && !decoder->run.weights &&
               !decoder->run.scores && TASKS[decoder->schema->task].cases == CASE_SET &&
               !decoder_doubts_empty_rows(decoder);
    for (IdField field = IDS_TRUTH; field <= IDS_PRED; field++)
        may &= !decoder_reads(decoder, field) || decoder->readers[field].field.form == FORM_JOINED;
    return may;
}

Fate judge_row(Decoder *decoder, size_t row) {
    const Schema *const schema = decoder->schema;
    const Text line = rows_line(&decoder->source.rows, row);
    if (line_is_empty(schema->layout.dialect, line) && !may_be_empty(decoder, row))
        return FATE_BLANK;
    const HeaderLikeness likeness = compare_with_header(decoder, row);
    if (likeness == SAME_HEADER)
        return FATE_HEADER;
    Fault fault = likeness ? FAULT_OTHER_HEADER : rows_fault(&decoder->source.rows, row);
    if (fault == FAULT_UNWANTED && schema->has_halves &&
        rows_lacked_filters(&decoder->source.rows, row))
        fault = FAULT_NONE; /* the other half may have those fields */
    if (is_footer(schema, line) ||
        (is_title(schema, line) && (fault || !has_fields_of_record(decoder, row))))
        return FATE_COMMENT;
    if (fault == FAULT_UNWANTED || fault == FAULT_PROSE)
        return fault == FAULT_PROSE ? FATE_PROSE : FATE_UNWANTED;
    if (fault == FAULT_COMMENT && !has_fields_of_record(decoder, row))
        return FATE_COMMENT;
    if (!fault && line.bytes[0] == '#' && is_fitting_comment(decoder, row, line))
        return FATE_COMMENT;
    bool is_aside = false;
    if (!fault || (fault == FAULT_COMMENT && schema->layout.is_ragged))
        fault = read_fields(decoder, row, &is_aside);
    decoder->faults[row] = fault;
    /* Halves are sorted out later, and alternating fates would make a batch of each line. */
    return fault ? FATE_BAD : is_aside && !schema->has_halves ? FATE_ASIDE : FATE_RECORD;
}
