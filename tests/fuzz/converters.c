/* Offers the input to the table of converters, at once and then in small reads with every kernel,
 * and insists on the same lines, origins and failure. The first byte chooses the options. */
#include "base/hash.h"
#include "entry.h"
#include "run/input.h"
#include "scan/kernel.h"

static const struct {
    const char *truth, *pred, *syntax;
    Part part;
} CHOICES[] = {
    {"", "", ""},       {"", "", "", PART_TRUTH}, {"", "", "", PART_REST}, {"a.y", "a.p", ""},
    {"y", "p", "json"}, {"", "", "matrix"},       {"", "", "table"},
};

/* An exact copy, so that the sanitizer sees a read past the padding. */
static char *padded(Text text) {
    return memcpy(allocate(text.size + PADDING, 1), text.bytes, text.size);
}

static void feed(Conversion *conversion, Text text, bool is_last) {
    char *const bytes = padded(text);
    conversion_feed(conversion, bytes, text.size, 0, is_last);
    release(bytes);
}

static uint64_t digest_of(const Conversion *conversion) {
    const Text out = buffer_text(conversion->out);
    uint64_t digest = hash_pair(hash_text(out), hash_text(buffer_text(&conversion->failure)));
    size_t lines = 0;
    for (size_t i = 0; i < out.size; i++)
        lines += out.bytes[i] == '\n';
    if (lines != conversion->origins.count || (out.size && out.bytes[out.size - 1] != '\n'))
        abort();
    for (size_t i = 0; i < lines; i++)
        digest = hash_pair(digest, conversion->origins.items[i]);
    return digest;
}

static uint64_t convert(const SchemaOptions *options, Text input, size_t read_size) {
    Buffer out = {};
    Conversion conversion = {.reading = input_reading(options), .line = 1, .out = &out};
    size_t size = 0;
    bool is_last = false;
    while (!conversion.converter && !is_last) {
        is_last = input.size - size < read_size;
        size = MIN(size + read_size, input.size);
        char *const opening = padded((Text){input.bytes, size});
        conversion_choose(&conversion, (Text){opening, size}, is_last);
        release(opening);
    }
    if (conversion.converter) {
        feed(&conversion, (Text){input.bytes, size}, is_last);
        while (!conversion.failure.size && (!is_last || conversion.has_more)) {
            const Text piece = {input.bytes + size, MIN(read_size, input.size - size)};
            is_last = !piece.size;
            size += piece.size;
            feed(&conversion, piece, is_last);
        }
    }
    const uint64_t digest = digest_of(&conversion);
    conversion_free(&conversion);
    buffer_free(&out);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    const size_t choice = data[0] % COUNT_OF(CHOICES);
    const SchemaOptions options = {
        .fields = {text_of(CHOICES[choice].truth), text_of(CHOICES[choice].pred)},
        .syntax = text_of(CHOICES[choice].syntax),
        .part = CHOICES[choice].part};
    const Text input = {(const char *)data + 1, size - 1};
    kernel_choose("portable");
    const uint64_t wanted = convert(&options, input, size);
    for (size_t i = 0; KERNELS[i]; i++)
        if (kernel_choose(KERNELS[i]->name) && convert(&options, input, 1 + i * size / 7) != wanted)
            abort();
    return 0;
}
