/* A property test of cmx, from outside: each round makes a sample from a seed, writes it, feeds it
 * through every way in, and judges each run against the known answer. README.md has the map. */
#include "files.h"
#include "shell.h"
#include "summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const char usage[] = "usage: CMX=PROGRAM laws [-n ROUNDS] [-s SEED] [-t] [-k]\n"
                            "  -n  the number of rounds (40)\n"
                            "  -s  the seed of the first round (1); each further round adds 1\n"
                            "  -t  tally the verdicts, in place of showing and keeping faults\n"
                            "  -k  keep the files and commands of every round\n";

typedef struct {
    uint64_t rounds, seed;
    bool tallies, keeps_all;
    Text directory;
} Options;

[[noreturn]] static void refuse_usage(void) {
    fputs(usage, stderr);
    exit(2);
}

static uint64_t parse_number(const char *text) {
    char *end = nullptr;
    uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end)
        refuse_usage();
    return number;
}

static Options parse_options(int argc, char **argv) {
    Options options = {.rounds = 40, .seed = 1};
    for (int letter = 0; (letter = getopt(argc, argv, "n:s:tk")) != -1;) {
        if (letter == 'n')
            options.rounds = parse_number(optarg);
        else if (letter == 's')
            options.seed = parse_number(optarg);
        else if (letter == 't')
            options.tallies = true;
        else if (letter == 'k')
            options.keeps_all = true;
        else
            refuse_usage();
    }
    if (optind < argc)
        refuse_usage();
    return options;
}

/* The rounds run in other directories, so $CMX is made absolute. */
static void resolve_program(void) {
    const char *given = getenv("CMX");
    if (!given)
        refuse_usage();
    char *program = realpath(given, nullptr);
    if (!program || setenv("CMX", program, 1))
        die(given);
    free(program);
}

static void save_script(const Way *way, const Text *command) {
    Text name = {.length = 0};
    text_add(&name, "%s.sh", way->name);
    FILE *script = file_open(name.bytes, "w");
    fprintf(script, "CMX=${CMX:-'%s'}\ncd \"$(dirname \"$0\")\" || exit\n%s\n", getenv("CMX"),
            command->bytes);
    file_close(script);
}

static void print_sample(const Options *options, const Sample *sample, uint64_t seed) {
    printf("\nseed %" PRIu64 ", %zu lines of %s:", seed, sample->count, sample->syntax->name);
    for (Trait trait = LABELS; trait < TRAIT_COUNT; trait++)
        if (sample->has[trait])
            printf(" %s%s", trait_name(trait), trait_is_awkward(trait) ? "*" : "");
    printf("\n  replay with: sh %s/%" PRIu64 "/WAY.sh\n", options->directory.bytes, seed);
}

/* Returns whether every way in passed. */
static bool try_ways(const Options *options, const Sample *sample, uint64_t seed) {
    Answer answer = answer_of(sample);
    bool passed = true;
    for (const Way *way = ways; way < ways + way_count; way++) {
        if (!way_fits(way, sample))
            continue;
        Text command = way_command(way, sample), reason = {.length = 0};
        bool may_refuse = traits_count_awkward(sample) || traits_any(sample, way->excuses);
        save_script(way, &command);
        int status = shell_run(command.bytes);
        Verdict verdict = verdict_of(sample, way, &answer, status, may_refuse, &reason);
        summary_add(sample, way, verdict);
        if (verdict < FIRST_FAULT)
            continue;
        if (!options->tallies) {
            if (passed)
                print_sample(options, sample, seed);
            printf("  %s: %s: %s\n    %s\n", way->name, verdict_names[verdict], reason.bytes,
                   command.bytes);
        }
        passed = false;
    }
    return passed;
}

static bool run_round(const Options *options, uint64_t seed) {
    Text directory = {.length = 0};
    text_add(&directory, "%" PRIu64, seed);
    Sample sample;
    sample_make(&sample, seed);
    shell_enter(directory.bytes);
    files_write(&sample);
    bool passed = try_ways(options, &sample, seed);
    shell_leave(directory.bytes, options->keeps_all || (!passed && !options->tallies));
    sample_free(&sample);
    fflush(stdout);
    return passed;
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv);
    resolve_program();
    const char *temporary = getenv("TMPDIR");
    text_add(&options.directory, "%s/cmx-laws.XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(options.directory.bytes) || chdir(options.directory.bytes))
        die(options.directory.bytes);

    uint64_t failed = 0;
    for (uint64_t round = 0; round < options.rounds; round++)
        failed += !run_round(&options, options.seed + round);

    if (options.tallies)
        summary_print();
    printf("\n%" PRIu64 " of %" PRIu64 " rounds failed\n", failed, options.rounds);
    if (rmdir(options.directory.bytes))
        printf("the files are in %s\n", options.directory.bytes);
    return failed != 0;
}
