/* Lines whose values have captions, as in "7 Predicted label: cat, Actual label: dog", become CSV.
 * They are known by the first two lines. A value is one word, since nothing else shows its end. */
#include "base/message.h"
#include "scan/convert.h"

#include <inttypes.h>

typedef struct {
    Text values[2]; /* the truth and the prediction */
    size_t captions;
    bool is_unclear;
} Captioned;

typedef struct {
    bool has_header; /* it is written */
    uint64_t prose_lines;
} CaptionedInput;

static Text take_word(Text *rest) {
    *rest = text_trim(*rest);
    Text word = {rest->bytes, 0};
    while (word.size < rest->size && !is_blank(word.bytes[word.size]))
        word.size++;
    *rest = text_after(*rest, word.size);
    return word;
}

static bool ends_in(Text word, const char *marks) {
    Text last = text_after(word, word.size - (word.size > 0));
    return text_take(&last, marks);
}

/* Takes "true:" or "True label:" off the start, or else nothing. */
static KeyKind take_caption(const Reading *reading, Text *line) {
    Text rest = *line, word = take_word(&rest);
    if (ends_in(word, ":"))
        word.size--;
    else if (!text_among(take_word(&rest), "label: class: outcome: type: value: category: :"))
        return KEY_OTHER;
    if (!reading->is_known(word) ||
        text_among(word, "score scores prob probs proba probability probabilities logit logits"))
        return KEY_OTHER;
    const KeyKind kind = reading->kind_of(word);
    if (kind)
        *line = rest;
    return kind;
}

static bool follows_a_value(const Reading *reading, Text rest) {
    if (take_caption(reading, &rest))
        return true;
    Text next = take_word(&rest);
    return !next.size || ends_in(next, ":") || text_take(&next, "|(");
}

static Captioned read_line(const Reading *reading, Text rest) {
    Captioned line = {.is_unclear = memchr(rest.bytes, '"', rest.size)};
    while (rest.size) {
        const KeyKind kind = take_caption(reading, &rest);
        Text word = take_word(&rest);
        if (!kind)
            continue;
        Text *const value = &line.values[kind == KEY_PREDICTION];
        const bool is_closed = ends_in(word, ",;|");
        word.size -= is_closed;
        line.is_unclear |= value->bytes || ends_in(word, ":") ||
                           memchr(word.bytes, ',', word.size) ||
                           !(is_closed || follows_a_value(reading, rest));
        line.captions++;
        *value = word;
    }
    line.is_unclear |= line.captions != 2;
    return line;
}

static Verdict recognise(Conversion *conversion, Text opening, bool is_all) {
    Reading *const reading = &conversion->reading;
    if (reading_asks_for_records(reading) || reading->separator || reading->has_header ||
        reading->syntax.size)
        return VERDICT_NO;
    size_t found = 0;
    while (found < 2 && opening.size) {
        const Text line = text_trim(text_cut(&opening, '\n'));
        if (!line.size || (!opening.bytes && !is_all))
            continue;
        if (!memchr(line.bytes, ':', line.size) || read_line(reading, line).is_unclear)
            return VERDICT_NO;
        found++;
    }
    if (!found || (found < 2 && !is_all))
        return found ? VERDICT_WAIT : VERDICT_NO;
    CaptionedInput *const input = arena_allocate(&conversion->arena, 1, sizeof *input);
    *input = (CaptionedInput){};
    conversion->state = input;
    reading->separator = ',';
    reading->has_header = true;
    return VERDICT_YES;
}

static size_t convert(Conversion *conversion, Text text, bool is_last) {
    CaptionedInput *const input = conversion->state;
    if (!input->has_header) {
        buffer_add_string(conversion->out, "true,pred");
        conversion_end_line(conversion, conversion->line);
        input->has_header = true;
    }
    size_t used = 0;
    for (Text rest = text; rest.size; conversion->line++) {
        const Text raw = text_cut(&rest, '\n');
        if (!rest.bytes && !is_last)
            break;
        used = text.size - rest.size;
        const Captioned line = read_line(&conversion->reading, raw);
        if (!line.captions) {
            input->prose_lines += text_trim(raw).size > 0;
            continue;
        }
        if (line.is_unclear) {
            buffer_printf(&conversion->failure,
                          "line %" PRIu64 ": the truth and the prediction are not one word each "
                          "after their names; choose the fields with -d and -f",
                          conversion->line);
            break;
        }
        buffer_add(conversion->out, line.values[0]);
        buffer_add_byte(conversion->out, ',');
        buffer_add(conversion->out, line.values[1]);
        conversion_end_line(conversion, conversion->line);
    }
    if (is_last && input->prose_lines)
        message_note("skipped %" PRIu64 " line%s with no truth or prediction", input->prose_lines,
                     input->prose_lines == 1 ? "" : "s");
    return used;
}

const Converter CAPTIONS_CONVERTER = {"table", recognise, convert, nullptr};
