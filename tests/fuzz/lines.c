/* Reads the input with every kernel, in small and large blocks, with and without the cache of whole
 * lines, and insists on the same counts. The first byte chooses the options. */
#include "count/repeats.h"
#include "count/saved.h"
#include "report.h"

#include <unistd.h>

static const char *const FIELDS[][ROLE_PROBS + 1] = {
    {0},
    {"1", "2"},
    {"-1", "1"},
    {"1", "2", "3"},
    {"1", "2", [ROLE_WEIGHT] = "3"},
    {"2", "3", [ROLE_GROUP] = "1"},
    {"1", "2", [ROLE_VERSUS] = "3"},
    {"1", [ROLE_PROBS] = "2-"},
    {"true", "a.b"},
    {[ROLE_WEIGHT] = "1"},
    {"y", [ROLE_PROBS] = "p"},
};

static void read_all(BlockReader *reader, Intake *intake, bool use_repeats) {
    Repeats repeats = {0};
    Source *const source = &intake->source;
    while (reader_take(reader, (Patience){-1, INFINITY}, &source->block) == READ_READY) {
        source_rewind(source);
        const Text text = source->block.text;
        intake_text(intake, use_repeats ? repeats_absorb(&repeats, intake, text) : text, 1);
    }
    repeats_flush(&repeats, intake);
    repeats_free(&repeats);
}

/* Leaves out sums of fractions, which may round differently. */
static uint64_t digest_of(const Intake *intake) {
    Buffer saved = {0};
    uint64_t digest = intake->bad;
    saved_write(&saved, &intake->tally, NULL);
    for (Text rest = buffer_text(&saved); rest.size;) {
        Text line = text_cut(&rest, '\n');
        const bool counts = !text_starts_with(line, "sums") && !text_starts_with(line, SAVED_MAGIC);
        if (intake->tally.traits & TRAIT_WEIGHTED)
            line = text_cut(&line, '\t');
        digest += counts ? hash_text(line) : 0;
    }
    for (size_t i = 0; i < intake->complaint_count; i++)
        digest = hash_pair(digest, intake->complaints[i].line);
    buffer_free(&saved);
    return digest;
}

static uint64_t count(int file, const SchemaOptions *request, size_t read_size, bool use_repeats,
                      size_t view) {
    const Rules rules = {
        .setup = {request->fields[ROLE_GROUP].size, request->fields[ROLE_VERSUS].size, NAN, 4}};
    BlockReader reader;
    Block opening = {0};
    Layout layout = {0};
    Buffer why = {0};
    uint64_t digest = 0;
    lseek(file, 0, SEEK_SET);
    reader_init(&reader, file, 0);
    reader_peek(&reader, 2, (Patience){-1, INFINITY}, &opening);
    if (!reader.binary && layout_decide(&layout, opening.text, request, &why) == LAYOUT_FOUND) {
        static Intake intake;
        reader.read_size = read_size;
        reader_begin(&reader, layout.dialect, layout.start);
        intake_init(&intake, &rules);
        intake_set_layout(&intake, &layout, NULL);
        intake.tally.traits |= request->fields[ROLE_WEIGHT].size ? TRAIT_WEIGHTED : 0;
        read_all(&reader, &intake, use_repeats);
        tally_rescore(&intake.tally, &(Text){0});
        tally_settle(&intake.tally);
        digest = digest_of(&intake);
        if (view)
            report_in_some_way(&intake.tally, view);
        intake_free(&intake);
    }
    layout_free(&layout);
    buffer_free(&why);
    reader_free(&reader);
    return digest;
}

/* Blanks between the input and a second copy put that copy past the first read. */
static int file_of(const uint8_t *data, size_t size) {
    static FILE *file;
    static char gap[16 * 1024];
    file = file ? file : tmpfile();
    rewind(file);
    if (ftruncate(fileno(file), 0))
        abort();
    fwrite(data, 1, size, file);
    fwrite(memset(gap, ' ', sizeof gap), 1, sizeof gap - MIN(size, sizeof gap), file);
    fputc('\n', file);
    fwrite(data, 1, size, file);
    fflush(file);
    return fileno(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    SchemaOptions request = {0};
    for (Role role = ROLE_TRUTH; role <= ROLE_PROBS; role++) {
        const char *const field = FIELDS[data[0] % COUNT_OF(FIELDS)][role];
        request.fields[role] = text_of(field ? field : "");
    }
    const int file = file_of(data + 1, size - 1);
    kernel_choose("portable");
    const uint64_t wanted = count(file, &request, READ_SIZE, false, 1 + size);
    for (size_t i = 0; KERNELS[i + 1]; i++)
        if (kernel_choose(KERNELS[i]->name) &&
            count(file, &request, 1 + (size + 97 * i) % 150, (size + i) % 2, 0) != wanted)
            abort();
    return 0;
}
