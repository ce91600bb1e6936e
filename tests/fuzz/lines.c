/* Reads the input with every kernel, in small and large blocks, with and without the cache of whole
 * lines, and insists on the same counts. The first byte chooses the options. */
#include "count/saved.h"
#include "entry.h"
#include "report.h"
#include "run/worker.h"

#include <unistd.h>

/* tests/fuzz/run seeds them by number. */
static const struct {
    const char *fields[ROLE_PROBS + 1];
    TaskId task;
    const char *set_separator, *keys[2];
} CHOICES[] = {
    {{}},
    {{"1", "2"}},
    {{"-1", "1"}},
    {{"1", "2", "3"}},
    {{"1", "2", [ROLE_WEIGHT] = "3"}},
    {{"2", "3", [ROLE_GROUP] = "1"}},
    {{"1", "2", [ROLE_VERSUS] = "3"}},
    {{"1", [ROLE_PROBS] = "2-"}},
    {{"true", "a.b"}},
    {{[ROLE_WEIGHT] = "1"}},
    {{"y", [ROLE_PROBS] = "p"}},
    {{}, .set_separator = "|"},
    {{"1", "2", [ROLE_VERSUS] = "3"}, .set_separator = "|"},
    {{"t_*", "p_*"}},
    {{}, TASK_SPANS},
    {{}, TASK_STRICT_SPANS},
    {{"1", "2", [ROLE_VERSUS] = "3"}, TASK_SPANS},
    {{[ROLE_GROUP] = "ts/1h"}, .keys = {"ts/1h", "site"}},
    {{[ROLE_GROUP] = "n/10"}, .keys = {"n/10", "@line/2"}},
};

static Text text_or_none(const char *string) {
    return text_of(string ? string : "");
}

/* Leaves out sums of fractions, which may round differently. */
static uint64_t digest_of(const Worker *worker) {
    const Tally *const tally = &worker->counter.tally;
    Buffer saved = {};
    uint64_t digest = worker->counter.bad;
    saved_write(&saved, tally, nullptr, nullptr);
    for (Text rest = buffer_text(&saved); rest.size;) {
        Text line = text_cut(&rest, '\n');
        const bool counts = !text_starts_with(line, "sums") && !text_starts_with(line, SAVED_MAGIC);
        if (tally->traits & TRAIT_WEIGHTED)
            line = text_cut(&line, '\t');
        digest += counts ? hash_text(line) : 0;
    }
    for (size_t i = 0; i < worker->account.bad_count; i++)
        digest = hash_pair(digest, worker->account.bad[i].line);
    buffer_free(&saved);
    return digest;
}

/* `view` is 0 for no report. */
static uint64_t count(int file, const SchemaOptions *fields, size_t read_size, bool use_cache,
                      size_t view) {
    const WorkerOptions options = {.setup = {fields->fields[ROLE_GROUP].size,
                                             fields->fields[ROLE_VERSUS].size, NAN, 4,
                                             .keys = fields->keys}};
    const Patience patience = {-1, INFINITY};
    BlockReader reader;
    Block opening = {};
    Schema *schema = nullptr;
    Buffer why = {};
    uint64_t digest = 0;
    lseek(file, 0, SEEK_SET);
    reader_init(&reader, file, 0);
    reader_peek(&reader, 2, patience, &opening);
    if (!reader.binary && schema_settle(&schema, opening.text, fields, &why) == SCHEMA_FOUND) {
        Worker *const worker = worker_new(&options);
        Tally *const tally = &worker->counter.tally;
        reader.read_size = read_size;
        reader_begin(&reader, schema->layout.dialect, schema->start);
        worker_set_schema(worker, schema);
        worker->counter.stage.needs |= use_cache ? 0 : NEEDS_LINES;
        tally->traits |= fields->fields[ROLE_WEIGHT].size ? TRAIT_WEIGHTED : 0;
        while (!worker_is_halted(worker) &&
               worker_count_block(worker, &reader, nullptr, patience, UINT64_MAX) == READ_READY)
            continue;
        worker_end_sentence(worker);
        worker_flush(worker);
        tally_settle(tally);
        if (!worker_is_halted(worker) && !account_balances(&worker->account))
            abort();
        digest = worker_is_halted(worker) ? 1 : digest_of(worker);
        if (view)
            report_in_some_way(tally, view);
        worker_free(worker);
    }
    schema_free(schema);
    buffer_free(&why);
    reader_free(&reader);
    return digest;
}

/* Blanks between the input and a second copy put that copy past the first read. */
static int file_of(const uint8_t *data, size_t size) {
    static FILE *file;
    static char gap[16 * 1024];
    file = file ? file : tmpfile();
    if (!file || fseek(file, 0, SEEK_SET) || ftruncate(fileno(file), 0))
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
    const size_t choice = data[0] % COUNT_OF(CHOICES);
    Text keys[] = {text_or_none(CHOICES[choice].keys[0]), text_or_none(CHOICES[choice].keys[1])};
    SchemaOptions request = {.task = CHOICES[choice].task,
                             .set_separator = text_or_none(CHOICES[choice].set_separator),
                             .keys = {keys, keys[0].size ? COUNT_OF(keys) : 0}};
    for (Role role = ROLE_TRUTH; role <= ROLE_PROBS; role++)
        request.fields[role] = text_or_none(CHOICES[choice].fields[role]);
    const int file = file_of(data + 1, size - 1);
    kernel_choose("portable");
    const uint64_t wanted = count(file, &request, READ_SIZE, false, 1 + size);
    for (size_t i = 0; KERNELS[i + 1]; i++)
        if (kernel_choose(KERNELS[i]->name) &&
            count(file, &request, 1 + (size + 97 * i) % 150, (size + i) % 2, 0) != wanted)
            abort();
    return 0;
}
