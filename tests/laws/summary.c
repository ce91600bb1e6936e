#include "summary.h"

enum { MAX_WAYS = 64 };

typedef size_t Tally[VERDICT_COUNT];

static Tally by_trait[TRAIT_COUNT], by_way[MAX_WAYS], clean, mixed, total;

/* A run counts for an awkward trait only if it has no other, and for a clean trait only if it has
 * none, so that one fault does not show in every row. */
void summary_add(const Sample *sample, const Way *way, Verdict verdict) {
    size_t awkward = traits_count_awkward(sample);
    for (Trait trait = TABLE; trait < TRAIT_COUNT; trait++)
        if (sample->has[trait] && awkward == (size_t)trait_is_awkward(trait))
            by_trait[trait][verdict]++;
    clean[verdict] += awkward == 0;
    mixed[verdict] += awkward > 1;
    by_way[way - ways][verdict]++;
    total[verdict]++;
}

static void print_heading(const char *name) {
    printf("\n%-22s", name);
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
        printf("%13s", verdict_names[verdict]);
    putchar('\n');
}

static void print_row(const char *name, const Tally tally) {
    printf("%-22s", name);
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
        printf("%13zu", tally[verdict]);
    putchar('\n');
}

static void print_traits(const char *heading, bool awkward) {
    print_heading(heading);
    for (Trait trait = TABLE; trait < TRAIT_COUNT; trait++)
        if (trait_is_awkward(trait) == awkward)
            print_row(trait_name(trait), by_trait[trait]);
}

void summary_print(void) {
    print_traits("clean input with", false);
    print_row("(any)", clean);
    print_traits("only awkward trait", true);
    print_row("(several)", mixed);
    print_heading("way in");
    for (size_t way = 0; way < way_count; way++)
        print_row(ways[way].name, by_way[way]);
    print_row("(all)", total);
}
