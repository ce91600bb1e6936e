#include "base/command.h"

typedef struct {
    char letter;
    const char *name, *value;
} CommandPart;

/* A glob can give more files than a message has room for. */
enum { MOST_PARTS = 48 };

static CommandPart parts[MOST_PARTS];
static size_t part_count;

void command_remember(char letter, const char *name, const char *value) {
    if (part_count < MOST_PARTS)
        parts[part_count] = (CommandPart){letter, name, value};
    part_count++;
}

void command_add_word(Buffer *out, Text word) {
    bool is_plain = word.size, has_controls = false;
    for (size_t i = 0; i < word.size; i++) {
        const char byte = word.bytes[i];
        is_plain &= is_letter(byte) || is_digit(byte) || (byte && strchr("_-.,/:@+=%", byte));
        has_controls |= (unsigned char)byte < ' ';
    }
    buffer_add_string(out, is_plain ? " " : has_controls ? " $'" : " '");
    for (size_t i = 0; i < word.size; i++) {
        const char byte = word.bytes[i];
        if (byte == '\t')
            buffer_add_string(out, "\\t");
        else if (has_controls && ((unsigned char)byte < ' ' || byte == '\'' || byte == '\\'))
            buffer_printf(out, "\\%03o", (unsigned)byte);
        else if (byte == '\'')
            buffer_add_string(out, "'\\''");
        else
            buffer_add_byte(out, byte);
    }
    buffer_add_string(out, is_plain ? "" : "'");
}

void command_suggest(Buffer *out, Text remedy, const char *replaced) {
    buffer_add_string(out, "; try: cmx");
    buffer_add(out, remedy);
    bool has_ended_options = false;
    for (const CommandPart *part = parts; part < parts + MIN(part_count, MOST_PARTS); part++) {
        if (part->name && text_among(text_of(part->name), replaced))
            continue;
        if (part->letter) {
            buffer_printf(out, " -%c", part->letter);
        } else if (part->name) {
            buffer_printf(out, " --%s", part->name);
        } else if (part->value[0] == '-' && part->value[1] && !has_ended_options) {
            buffer_add_string(out, " --");
            has_ended_options = true;
        }
        if (part->value)
            command_add_word(out, text_of(part->value));
    }
    buffer_add_string(out, part_count > MOST_PARTS ? " ..." : "");
}
