/* Runs the tests whose names start with the argument, or all of them. */
#include "check.h"

#include "base/hash.h"

#include <stdarg.h>

typedef struct {
    const char *name;
    void (*run)(void);
} Test;

static LIST(Test) tests;
static uint64_t state;

void add_test(const char *name, void (*run)(void)) {
    APPEND(tests) = (Test){name, run};
}

void fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: ", file, line);
    vprintf(format, arguments);
    printf(" (%s kernel)\n", kernel->name);
    va_end(arguments);
    exit(1);
}

uint64_t random_bits(void) {
    return hash_pair(hash_word(state += GOLDEN), 1);
}

size_t random_below(size_t limit) {
    return (size_t)multiply_high(random_bits(), limit);
}

double random_share(void) {
    return (double)(random_bits() >> 11) * 0x1p-53;
}

bool next_kernel(size_t *index) {
    while (KERNELS[*index])
        if (kernel_choose(KERNELS[(*index)++]->name))
            return true;
    return false;
}

int main(int argc, char **argv) {
    const char *const seed = getenv("SEED");
    size_t ran = 0;
    for (size_t i = 0; i < tests.count; i++) {
        if (argc > 1 && !text_starts_with(text_of(tests.items[i].name), argv[1]))
            continue;
        state = seed ? strtoull(seed, nullptr, 10) : 0;
        kernel_choose(nullptr);
        printf("%s\n", tests.items[i].name);
        tests.items[i].run();
        ran++;
    }
    return !ran;
}
