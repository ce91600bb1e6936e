#include "cli/help.h"

#include "base/message.h"
#include "cli/options.h"

#include <errno.h>

static const char EXAMPLES[] =
    "cmx: a confusion matrix and metrics, from lines of \"true pred\" or \"true score\"\n"
    "\n"
    "  model | cmx                               the matrix, classes and a summary\n"
    "  cmx -f label,guess results.csv            choose the fields by name or number\n"
    "  cmx -n preds.txt                          the matrix as shares of each row\n"
    "  cmx --get accuracy,macro_f1 preds.txt     bare numbers, for scripts\n"
    "  cmx --cost fp=5,fn=500 --best cost s.txt  the cheapest threshold for scores\n"
    "  cmx --require 'macro_f1>=0.8' preds.csv   a gate for CI\n"
    "  cmx --follow log --window 10000 --watch   a dashboard\n"
    "\n"
    "usage: cmx [options] [file ...]\n";

enum { HELP_COLUMN = 31, LINE_WIDTH = 80 };

void help_exit(void) {
    if (fflush(stdout) || ferror(stdout))
        message_fatal("cannot write to standard output: %s", strerror(errno));
    exit(STATUS_OK);
}

static void print_option(const Option *option) {
    int width = option->letter ? printf("  -%c%s", option->letter, option->name ? ", " : "")
                               : printf("      ");
    if (option->variant)
        width += printf("--%s[=%s]", option->name, option->variant);
    else if (option->name)
        width += printf("--%s %s", option->name, option->argument ? option->argument : "");
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_choices(const char *title, Choices choices) {
    int width = printf("%-9s", title);
    const char *choice;
    for (size_t i = 0; (choice = choices(i)); i++) {
        if ((size_t)width + strlen(choice) >= LINE_WIDTH)
            width = printf("\n%9s", "");
        width += printf(" %s", choice);
    }
    printf("\n");
}

void help_print(const Argument *argument) {
    static const char *const TOPICS[TOPIC_COUNT] = {"Input", "Classes and scores", "Output",
                                                    "Live and distributed"};
    (void)argument;
    printf("%s", EXAMPLES);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option == OPTIONS || option->topic != option[-1].topic)
            printf("\n%s:\n", TOPICS[option->topic]);
        if (option->help)
            print_option(option);
    }
    printf("\n");
    print_choices("Views:", view_choice);
    print_choices("Formats:", format_choice);
    printf("Status:   0 success, 1 a --require failed, 2 trouble\n"
           "Manuals:  cmx(1), cmx-recipes(7), cmx-metrics(7), cmx-counts(5)\n");
    help_exit();
}

/* With the next prompt, it fills 24 lines. */
void help_print_short(const Argument *argument) {
    (void)argument;
    printf("%s", EXAMPLES);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option->is_common)
            print_option(option);
    printf("\ncmx --help lists every option, and man cmx explains them.\n");
    help_exit();
}

void help_print_metrics(const Argument *argument) {
    static const char *const BETTER[] = {
        [BETTER_NEITHER] = "-", [BETTER_HIGHER] = "higher", [BETTER_LOWER] = "lower"};
    (void)argument;
    for (const Metric *metric = METRICS; metric < METRICS + METRIC_COUNT; metric++)
        printf("%-24s %-6s %-7s %s\n", metric->name,
               metric_is_per_class(metric) ? "class" : "whole", BETTER[metric->better],
               metric->definition);
    help_exit();
}

void help_print_version(const Argument *argument) {
    (void)argument;
    printf("cmx %s (%s kernel)\n", CMX_VERSION, kernel->name);
    help_exit();
}
