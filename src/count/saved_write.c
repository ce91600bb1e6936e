#include "count/saved.h"

#include "base/numeral.h"

#include <inttypes.h>
#include <math.h>

const char *const SAVED_TRAITS[] = {
    "weighted", "fractional", "order-assumed", "order-other", "score-by-name", "vouched", "partial",
};

enum { PART_SIZE = 1 << 20 };

/* 32-bit FNV-1a. */
uint32_t saved_checksum(Text line) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < line.size; i++)
        hash = (hash ^ (unsigned char)line.bytes[i]) * 16777619u;
    return hash;
}

typedef struct {
    const Tally *tally;
    Buffer *out, lines;
    size_t line_start;
    Ledger ledger;
    bool owes_a_line;
} Writer;

/* Plain ASCII with no blanks passes through any engine unharmed. */
static void add_label(Writer *writer, Text label) {
    buffer_add_string(&writer->lines, label.size ? " " : " %");
    for (size_t i = 0; i < label.size; i++) {
        const unsigned char byte = (unsigned char)label.bytes[i];
        const char escape[] = {'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
        const bool plain = byte > ' ' && byte < 0x7F && byte != '%';
        buffer_add(&writer->lines,
                   plain ? (Text){label.bytes + i, 1} : (Text){escape, sizeof escape});
    }
}

static void add_number(Writer *writer, char before, double number) {
    const Numeral numeral = numeral_exact(number);
    buffer_add_byte(&writer->lines, before);
    buffer_add(&writer->lines, (Text){numeral.string, numeral.size});
}

/* Large counts go out in parts, each under totals of its own. The first declares a line too many
 * and the last one too few, so that a cut between parts shows too. */
static void write_part(Writer *writer, bool is_last) {
    writer->ledger.lines += (int64_t)!is_last - writer->owes_a_line;
    writer->owes_a_line = !is_last;
    buffer_printf(writer->out, SAVED_MAGIC " %d\t%" PRId64 " %" PRIu32 "\n", SAVED_VERSION,
                  writer->ledger.lines, writer->ledger.checksum);
    buffer_add(writer->out, buffer_text(&writer->lines));
    writer->ledger.lines = writer->ledger.checksum = 0;
    writer->lines.size = 0;
}

static void end_line(Writer *writer) {
    writer->ledger.lines++;
    writer->ledger.checksum +=
        saved_checksum(text_after(buffer_text(&writer->lines), writer->line_start));
    buffer_add_byte(&writer->lines, '\n');
    if (writer->lines.size > PART_SIZE)
        write_part(writer, false);
    writer->line_start = writer->lines.size;
}

static void end_with(Writer *writer, double number) {
    add_number(writer, '\t', number);
    end_line(writer);
}

static void start_row(Writer *writer, const char *key, Id row) {
    const Pair pair = tally_group_and_truth(writer->tally, row);
    buffer_add_string(&writer->lines, key);
    add_label(writer, writer->tally->vocabulary.groups.texts.items[pair.first]);
    add_label(writer, writer->tally->vocabulary.labels.texts.items[pair.second]);
}

static void start_stream(Writer *writer, const char *key, Id stream) {
    start_row(writer, key, stream / 2);
    add_number(writer, ' ', stream % 2);
}

static void write_names(Writer *writer, const char *key, const Dictionary *names) {
    for (size_t i = 0; i < names->texts.count; i++) {
        buffer_add_string(&writer->lines, key);
        add_label(writer, names->texts.items[i]);
        end_with(writer, 1);
    }
}

static void write_facts(Writer *writer, bool merged) {
    const Tally *const tally = writer->tally;
    const TallySetup setup = tally->setup;
    if (writer->ledger.has_setup) {
        buffer_printf(&writer->lines, "setup %d %d %s %zu", setup.grouped, setup.versus,
                      numeral_exact(setup.threshold).string, setup.bins);
        end_with(writer, 1);
    }
    if (tally->has_task) {
        buffer_printf(&writer->lines, "kind %s", TASKS[tally->task].name);
        end_with(writer, 1);
    }

    /* One run may read files of both sorts on purpose; only separate shards are suspect. */
    const unsigned orders = TRAIT_ORDER_ASSUMED | TRAIT_ORDER_OTHER;
    const unsigned traits =
        !merged && trait_conflict(tally->traits) ? tally->traits & ~orders : tally->traits;
    for (size_t bit = 0; bit < COUNT_OF(SAVED_TRAITS); bit++)
        if (traits >> bit & 1) {
            buffer_printf(&writer->lines, "trait %s", SAVED_TRAITS[bit]);
            end_with(writer, 1);
        }
    write_names(writer, "score-name", &tally->score_names);
    write_names(writer, "field", &tally->field_names);
    if (tally->bad > 0) {
        buffer_add_string(&writer->lines, "bad");
        end_with(writer, tally->bad);
    }
}

static void write_cells(Writer *writer) {
    const Tally *const tally = writer->tally;
    const Cell *cell;
    for (CellWalk walk = {0}; (cell = cells_next(&tally->cells, &walk));) {
        const Pair column = tally_pred_and_versus(tally, cell->column);
        start_row(writer, "cell", cell->row);
        add_label(writer, tally->vocabulary.labels.texts.items[column.first]);
        add_label(writer, tally->vocabulary.labels.texts.items[column.second]);
        end_with(writer, cell->weight);
    }
    for (CellWalk walk = {0}; (cell = cells_next(&tally->ranks, &walk));) {
        start_row(writer, "rank", cell->row);
        add_number(writer, ' ', cell->column);
        end_with(writer, cell->weight);
    }
    for (CellWalk walk = {0}; (cell = cells_next(&tally->unscored, &walk));) {
        start_row(writer, "unscored", cell->row);
        end_with(writer, cell->weight);
    }
}

static void write_region(Writer *writer, const Region *region) {
    Keyed *const cells = allocate(region->used, sizeof *cells);
    region_read(region, cells);
    sort_keyed(cells, region->used);
    for (size_t first = 0; first < region->used; first += CELLS_PER_LINE) {
        start_stream(writer, "scores", region_stream(region));
        buffer_printf(&writer->lines, " %zu %d", writer->tally->setup.bins, region->dropped_bits);
        for (size_t i = first; i < MIN(first + CELLS_PER_LINE, region->used); i++) {
            const Numeral key = numeral_whole(cells[i].key);
            buffer_add_byte(&writer->lines, i == first ? '\t' : ' ');
            buffer_add(&writer->lines, (Text){key.string, key.size});
            add_number(writer, ' ', cells[i].value);
        }
        end_line(writer);
    }
    release(cells);
}

static void write_scores(Writer *writer) {
    const Scores *const scores = &writer->tally->scores;
    for (Id stream = 0; stream < scores->streams.count; stream++) {
        const Sums *const sums = scores->streams.items[stream].sums;
        if (!sums)
            continue;
        start_stream(writer, "sums", stream);
        for (size_t i = 0; i < SUM_COUNT; i++)
            add_number(writer, i ? ' ' : '\t', sum_value(sums->of[i]));
        end_line(writer);
    }
    for (size_t i = 0; i < scores->sketch.regions.count; i++)
        write_region(writer, &scores->sketch.regions.items[i]);
}

void saved_write(Buffer *out, const Tally *tally, const Ledger *ledger) {
    Writer writer = {
        .tally = tally, .out = out, .ledger = ledger ? *ledger : (Ledger){.has_setup = true}};
    assert(scores_are_settled(&tally->scores));
    write_facts(&writer, ledger);
    write_cells(&writer);
    write_scores(&writer);
    write_part(&writer, true);
    buffer_free(&writer.lines);
}
