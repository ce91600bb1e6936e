#include "cli/renames.h"

#include "base/glyph.h"
#include "base/message.h"
#include "detect/separator.h"
#include "run/file.h"
#include "scan/kernel.h"

static void add_name(Rewriting *rewriting, Text old_name, Text new_name) {
    if (!rewriting_add_name(rewriting, old_name, new_name))
        message_fatal("--map gives \"%s\" two new names; keep one", glyph_shown(old_name).string);
}

/* At the first "=" that is not part of a label like <=50K. */
static bool split_pair(Text pair, Text names[2]) {
    for (size_t i = 1; i < pair.size; i++)
        if (pair.bytes[i] == '=' && !(i == 1 && strchr("<>", pair.bytes[0]))) {
            names[0] = text_trim((Text){pair.bytes, i});
            names[1] = text_trim(text_after(pair, i + 1));
            return names[0].size;
        }
    return false;
}

void renames_add_pair(Rewriting *rewriting, Text pair) {
    Text names[2];
    if (!split_pair(pair, names))
        message_fatal("--map takes pairs such as 0=no,1=yes, not \"%s\"", glyph_shown(pair).string);
    add_name(rewriting, names[0], names[1]);
}

/* Whether every line is written as on the command line. */
static bool has_only_pairs(Text rest) {
    Text names[2];
    while (rest.size) {
        const Text line = text_trim(text_cut(&rest, '\n'));
        if (line.size && line.bytes[0] != '#' &&
            (!split_pair(line, names) || memchr(names[0].bytes, '\t', names[0].size) ||
             strchr("<>", text_end(names[0])[-1])))
            return false;
    }
    return true;
}

void renames_add_file(Rewriting *rewriting, const char *path) {
    Buffer file = {}, scratch[2] = {{}};
    file_read_whole(path, &file);
    Text text = buffer_text(&file);
    const bool has_pairs = has_only_pairs(text);
    const Dialect dialect = has_pairs ? WHOLE_LINES : separator_guess(text, (Text){});
    Cuts cuts = {};
    size_t line = 1, added = 0;
    for (size_t size; (size = split_record(dialect, text, true, &cuts));
         text = text_after(text, size)) {
        const Text record = {text.bytes, size - 1};
        Text names[2] = {{}};
        if (has_pairs && record.bytes[0] != '#')
            split_pair(record, names);
        for (size_t i = 0; !has_pairs && cuts.count == 3 && i < 2; i++)
            names[i] = field_text(cut_field(text.bytes, &cuts, i), &scratch[i]);
        if (names[0].size && !text_is(names[0], "#")) {
            add_name(rewriting, names[0], names[1]);
            added++;
        } else if (!line_is_empty(dialect, record) && text_trim(record).bytes[0] != '#') {
            break;
        }
        line += kernel->count_lines((Text){text.bytes, size});
    }
    if (text.size || !added)
        message_fatal("%s:%zu: not a pair; --map takes a file with lines of: old new", path, line);
    release(cuts.items);
    buffer_free(&scratch[0]);
    buffer_free(&scratch[1]);
    buffer_free(&file);
}
