#include "count/saved_writer.h"

#include "base/numeral.h"

#include <inttypes.h>

enum { PART_SIZE = 1 << 20 };

/* 32-bit FNV-1a. */
uint32_t saved_checksum(Text line) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < line.size; i++)
        hash = (hash ^ (unsigned char)line.bytes[i]) * 16777619u;
    return hash;
}

/* Plain ASCII with no blanks passes through any engine unharmed. */
void writer_add_label(Writer *writer, Text label) {
    buffer_add_string(&writer->lines, label.size ? " " : " %");
    for (size_t i = 0; i < label.size; i++) {
        const unsigned char byte = (unsigned char)label.bytes[i];
        const char escape[] = {'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
        const bool plain = byte > ' ' && byte < 0x7F && byte != '%';
        buffer_add(&writer->lines,
                   plain ? (Text){label.bytes + i, 1} : (Text){escape, sizeof escape});
    }
}

void writer_add_number(Writer *writer, char before, double number) {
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

void writer_end_line(Writer *writer) {
    writer->ledger.lines++;
    writer->ledger.checksum +=
        saved_checksum(text_after(buffer_text(&writer->lines), writer->line_start));
    buffer_add_byte(&writer->lines, '\n');
    if (writer->lines.size > PART_SIZE)
        write_part(writer, false);
    writer->line_start = writer->lines.size;
}

void writer_end_with(Writer *writer, double number) {
    writer_add_number(writer, '\t', number);
    writer_end_line(writer);
}

void writer_add_spelling(Writer *writer, Id spelling) {
    writer_add_label(writer, writer->tally->vocabulary.labels.texts.items[spelling]);
}

void writer_add_whole(Writer *writer, char before, uint64_t whole) {
    const Numeral numeral = numeral_whole(whole);
    buffer_add_byte(&writer->lines, before);
    buffer_add(&writer->lines, (Text){numeral.string, numeral.size});
}

void writer_finish(Writer *writer) {
    write_part(writer, true);
    buffer_free(&writer->lines);
}
