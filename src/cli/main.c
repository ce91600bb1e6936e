/* Chooses the kernel, reads the command line, and runs. */
#include "base/glyph.h"
#include "base/parallel.h"
#include "cli/config.h"
#include "run/file.h"
#include "run/run.h"

int main(int argc, char **argv) {
    file_fill_standard_descriptors();
    memory_prepare();
    const char *const forced = getenv("CMX_KERNEL");
    if (!kernel_choose(forced && *forced ? forced : nullptr))
        message_fatal(
            "CMX_KERNEL: there is no kernel \"%s\" for this processor; \"portable\" runs anywhere",
            glyph_shown(text_of(forced ? forced : "")).string);
    static Config config;
    config_init(&config, argc, argv);
    parallel_allow(config.jobs);
    const Status status = (config.merge     ? run_merge
                           : config.follows ? run_follow
                                            : run_count)(&config);
    config_free(&config);
    return (int)status;
}
