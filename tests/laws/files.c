#include "files.h"

#include "columns.h"
#include "lists.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Sample *sample;
    FileKind kind;
    Columns columns;
    FILE *out;
} Writer;

static void set_value(Field *field, const char *text) {
    snprintf(field->value, sizeof field->value, "%s", text);
}

static void set_number(Field *field, size_t number) {
    snprintf(field->value, sizeof field->value, "%zu", number);
    field->is_number = true;
}

static void set_label(Field *field, const Sample *sample, size_t label) {
    set_value(field, sample->classes[label]);
    field->is_number = strchr("01234", *field->value) != nullptr;
}

static void set_score(Field *field, const Sample *sample, size_t score) {
    char point = sample->has[DECIMAL_COMMA] ? ',' : '.';
    if (sample->has[SCORES] && score % CERTAIN == 0)
        set_number(field, score / CERTAIN);
    else
        snprintf(field->value, sizeof field->value, "0%c%03zu", point, score);
    field->is_number = true;
}

static void set_text(Field *field, const Sample *sample, size_t place) {
    static const char *const words[] = {"fine", "thanks", "later", "maybe", "soon", "why", "hello"};
    if (!sample->records[place].has_odd_text) {
        set_value(field, words[place % COUNT(words)]);
    } else if (sample->odd_text) {
        set_value(field, sample->odd_text);
        field->is_verbatim = sample->has[INCH_MARK] || sample->has[LONE_QUOTE];
    } else {
        snprintf(field->value, sizeof field->value, "well%cthen", sample->syntax->separator);
    }
}

static void set_reply(Field *field, const Sample *sample, size_t place) {
    static const char *const forms[][2] = {{"", ""},
                                           {"**", "**"},
                                           {"The answer is ", "."},
                                           {"I would say ", " here"},
                                           {"Hard to tell. Answer: (", ")"}};
    const Record *record = &sample->records[place];
    const char *const *form = forms[place % COUNT(forms)];
    if (record->lack == LACKS_OUTPUT)
        set_value(field, "I cannot help with that.");
    else
        snprintf(field->value, sizeof field->value, "%s%s%s", form[0],
                 sample->classes[record->prediction], form[1]);
}

static void set_list(Field *field, const Sample *sample, const Column *column, const Items *items) {
    if (sample->has[INDICATORS])
        set_number(field, lists_as_set(items) >> column->scored & 1);
    else
        lists_write(field, sample, items);
}

static bool lacks(const Record *record, const Column *column) {
    if (column->role == ROLE_TRUTH)
        return record->lack == LACKS_TRUTH;
    return column->role == ROLE_OUTPUT && record->lack == LACKS_OUTPUT;
}

static Field field_of(const Sample *sample, const Column *column, size_t place) {
    const Record *record = &sample->records[place];
    Field field = {.name = column->name};
    if (column->role == ROLE_OUTPUT && sample->has[REPLIES]) {
        set_reply(&field, sample, place);
        return field;
    }
    if (lacks(record, column)) {
        set_value(&field, sample->missing_text);
        field.is_verbatim = true;
        return field;
    }
    switch (column->role) {
    case ROLE_ID:
        if (strcmp(sample->id_name, "id") == 0)
            set_number(&field, 100 + place);
        else
            snprintf(field.value, sizeof field.value, "f%zx.png", place);
        break;
    case ROLE_TEXT:
        set_text(&field, sample, place);
        break;
    case ROLE_TRUTH:
        if (sample->has[SETS] || sample->has[SPANS])
            set_list(&field, sample, column, &record->truths);
        else
            set_label(&field, sample, record->truth);
        break;
    case ROLE_OUTPUT:
        if (sample->has[MAPPED])
            snprintf(field.value, sizeof field.value, "LABEL_%zu", record->prediction);
        else if (sample->has[LABELS])
            set_label(&field, sample, record->prediction);
        else if (traits_have_lists(sample) && !sample->has[SET_SCORES])
            set_list(&field, sample, column, &record->outputs);
        else
            set_score(&field, sample, record->scores[column->scored]);
        break;
    case ROLE_GROUP:
        set_value(&field, sample_first_key(sample, record->group));
        if (sample->has[TIME_STEP])
            sprintf(strchr(field.value, '\0'), "T%02zu:%02zu:00Z", place % 24, place % 60);
        break;
    case ROLE_SHIFT:
        set_value(&field, sample_second_key(record->group));
        break;
    case ROLE_SPLIT:
        set_value(&field, record->is_dropped ? "train" : "test");
        break;
    case ROLE_WEIGHT:
        set_number(&field, record->weight);
        break;
    }
    return field;
}

static void end_line(const Writer *writer, const char *text) {
    syntax_end_line(writer->out, writer->sample, text);
}

static void write_header(const Writer *writer) {
    const Sample *sample = writer->sample;
    Field fields[MAX_COLUMNS] = {{}};
    size_t skipped = sample->has[R_HEADER];
    for (size_t i = 0; i < writer->columns.count; i++)
        set_value(&fields[i], writer->columns.at[i].name);
    sample->syntax->write_row(writer->out, sample, fields + skipped,
                              writer->columns.count - skipped);
    end_line(writer, "");
}

/* A title and a comment are one word each, so that no separator gives them a record's width. */
static void write_opening(const Writer *writer) {
    const Sample *sample = writer->sample;
    if (sample->has[BOM])
        fputs("\xEF\xBB\xBF", writer->out);
    if (sample->has[EXCEL_SEP])
        end_line(writer, sample->has[SEMICOLONS] ? "sep=;" : "sep=,");
    if (sample->has[TITLE])
        end_line(writer, "Evaluation");
    if (sample->has[HEADER] && !sample->has[DOCUMENT])
        write_header(writer);
}

static void write_between_records(const Writer *writer, size_t place) {
    const bool *has = writer->sample->has;
    if (has[BLANK_LINES] && place % 29 == 3)
        end_line(writer, "");
    if (has[COMMENTS] && place % 43 == 7)
        end_line(writer, "#checkpoint");
    if (has[REPEATED_HEADER] && place % 53 == 50)
        write_header(writer);
}

static void write_prose(const Writer *writer, size_t count) {
    static const char *const lines[] = {
        "starting up", "Traceback (most recent call last):", "  File \"serve.py\", line 3, in run",
        "2026-03-02 10:00:01,123 WARNING [serve] slow request"};
    for (size_t i = 0; i < count; i++)
        end_line(writer, lines[i % COUNT(lines)]);
}

/* Adds the places of the records that the piece has in this file, and returns how many. */
static size_t list_places(const Writer *writer, size_t piece, size_t *places) {
    const Sample *sample = writer->sample;
    Lack absence = writer->kind == TRUTHS ? LACKS_TRUTH : LACKS_OUTPUT;
    size_t count = 0;
    for (size_t place = sample->starts[piece]; place < sample->starts[piece + 1]; place++)
        if (!sample->records[place].is_absent || sample->records[place].lack != absence)
            places[count++] = place;
    /* The last stays, as changes.h explains. */
    for (size_t i = 1; sample->has[SHUFFLED] && writer->kind == INPUT && i + 1 < count; i++) {
        size_t other = random_below(i + 1), moved = places[i];
        places[i] = places[other];
        places[other] = moved;
    }
    return count;
}

static void fill_row(const Rows *rows, size_t row, Field *fields) {
    const Columns *columns = rows->context;
    for (size_t i = 0; i < columns->count; i++)
        fields[i] = field_of(rows->sample, &columns->at[i], rows->places[row]);
}

static void write_lines(const Writer *writer, const Rows *rows) {
    const Sample *sample = writer->sample;
    for (size_t row = 0; row < rows->count; row++) {
        Field fields[MAX_COLUMNS];
        size_t place = rows->places[row];
        if (row)
            write_between_records(writer, place);
        write_prose(writer, sample->records[place].prose);
        fill_row(rows, row, fields);
        sample->syntax->write_row(writer->out, sample, fields, rows->width);
        if (place + 1 < sample->count || !sample->has[NO_LAST_NEWLINE])
            end_line(writer, "");
    }
}

/* Writes the pieces from `first` to before `end`. */
static void write_file(const Sample *sample, FileKind kind, const char *name, size_t first,
                       size_t end, bool has_opening) {
    Writer writer = {sample, kind, columns_of(sample, kind), file_open(name, "w")};
    size_t *places = calloc(sample->count, sizeof *places);
    if (!places)
        die("places");
    Rows rows = {sample, places, 0, writer.columns.count, fill_row, &writer.columns};
    for (size_t piece = first; piece < end; piece++) {
        bool reorders = sample->has[REORDERED_HEADER] && piece == PIECES - 1;
        if (reorders)
            columns_reorder(&writer.columns, sample);
        if (piece == first && has_opening)
            write_opening(&writer);
        else if (reorders)
            write_header(&writer);
        rows.count += list_places(&writer, piece, places + rows.count);
        if (!sample->has[DOCUMENT]) {
            write_lines(&writer, &rows);
            rows.count = 0;
        }
    }
    if (sample->has[DOCUMENT])
        sample->syntax->write_document(writer.out, &rows);
    free(places);
    file_close(writer.out);
}

static void write_pieces(const Sample *sample, FileKind kind, const char *stem, bool stand_alone) {
    for (size_t piece = 0; piece < PIECES; piece++) {
        Text name = {.length = 0};
        text_add(&name, "%s.%zu", stem, piece + 1);
        write_file(sample, kind, name.bytes, piece, piece + 1, stand_alone || piece == 0);
    }
}

void files_write(const Sample *sample) {
    write_file(sample, INPUT, "input", 0, PIECES, true);
    write_pieces(sample, INPUT, "input", true);
    if (sample->rival)
        write_file(sample->rival, INPUT, "rival", 0, PIECES, true);
    if (sample->has[TRUTH_FILE]) {
        Sample truths = *sample;
        if (sample->has[CSV_TRUTHS]) {
            truths.syntax = syntax_csv;
            truths.has[HEADER] = true;
            truths.has[DOCUMENT] = truths.has[JSON] = false;
        }
        write_file(&truths, TRUTHS, "truth", 0, PIECES, true);
        write_pieces(&truths, TRUTHS, "truth", true);
    } else if (sample->has[HEADER] && !sample->has[DOCUMENT]) {
        write_pieces(sample, INPUT, "split", false);
    }
}
