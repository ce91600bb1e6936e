#include "cli/parse.h"

#include "base/command.h"
#include "base/glyph.h"
#include "base/message.h"
#include "cli/options.h"
#include "cli/refusals.h"

#include <getopt.h>

/* getopt_long knows an option by its letter, or else by this plus its index. */
enum { FIRST_CODE = 256 };

typedef struct {
    char string[32];
} Spelling;

static Spelling spelling_of(const Option *option) {
    Spelling spelling = {{'-', option->letter}};
    if (option->name)
        snprintf(spelling.string, sizeof spelling.string, "--%s", option->name);
    return spelling;
}

static int code_of(const Option *option) {
    return option->letter ? option->letter : FIRST_CODE + (int)(option - OPTIONS);
}

static const Option *option_with(int code) {
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (code_of(option) == code)
            return option;
    return nullptr;
}

static const char *option_choice(size_t index) {
    return index == OPTION_COUNT ? nullptr : OPTIONS[index].name ? OPTIONS[index].name : "help";
}

[[noreturn]] static void reject(int code, const char *word) {
    const Option *const option = option_with(optopt);
    if (code == ':' && option)
        message_fatal("%s needs a value: %s", spelling_of(option).string, option->argument);
    if (option && !option->argument)
        message_fatal("%s takes no value", spelling_of(option).string);
    if (optopt && !text_starts_with(text_of(word), "--"))
        message_fatal("unknown option -%s; cmx --help lists them",
                      glyph_shown((Text){&(char){(char)optopt}, 1}).string);
    Text rest = text_of(word + strspn(word, "-"));
    const Text name = text_cut(&rest, '=');
    const char *const nearest = nearest_choice(option_choice, name);
    message_fatal("unknown or ambiguous option --%s; %s%s%scmx --help lists them",
                  glyph_shown(name).string, nearest ? "did you mean --" : "",
                  nearest ? nearest : "", nearest ? "? " : "");
}

/* How the command line has used an option so far. */
typedef struct {
    const char *value; /* the latest, or null if it was not given */
    unsigned parts;    /* for Argument */
} OptionUse;

static void apply(Config *config, const Option *option, OptionUse *use, const char *text) {
    const char *const value = option->implied ? option->implied : text ? text : "";
    if (use->value && option->repeat == REFUSED && strcmp(use->value, value) != 0)
        message_fatal("%s%s%s%s is given twice, as \"%s\" and \"%s\"; it takes one value",
                      (const char[]){option->letter ? '-' : 0, option->letter, 0},
                      option->letter ? " (" : "", spelling_of(option).string,
                      option->letter ? ")" : "", use->value, value);
    use->value = value;
    option->set(&(Argument){.option = option->name ? option->name : "print",
                            .text = text_of(value),
                            .choices = option->choices,
                            .config = config,
                            .field = (char *)config + option->field,
                            .parts_given = &use->parts});
}

/* The first option given of those with these names or letters, or null. */
static const Option *first_given(const OptionUse *uses, const char *names) {
    for (const Option *option = OPTIONS; names && option < OPTIONS + OPTION_COUNT; option++)
        if (uses[option - OPTIONS].value &&
            text_among(option->name ? text_of(option->name) : (Text){&option->letter, 1}, names))
            return option;
    return nullptr;
}

static void check_combination(Config *config, const Option *option, const OptionUse *uses) {
    const Spelling name = spelling_of(option);
    const Option *const rival = first_given(uses, option->excludes);
    const bool saving = config->format->audience == FOR_MERGING;
    if (rival)
        message_fatal("%s cannot be used with %s", name.string, spelling_of(rival).string);
    if (option->needs && !first_given(uses, option->needs))
        message_fatal("%s needs --%.*s", name.string, (int)strcspn(option->needs, " "),
                      option->needs);
    if (option->name)
        refusals_add(config, option->name);
    if (option->target == ON_LINES && config->merge)
        message_fatal("%s cannot be used with --merge: it acts while lines are counted",
                      name.string);
    if (option->target == ON_TABLES && saving)
        message_fatal("%s cannot be used with -F counts; give it to --merge", name.string);
    if (option->target == ON_MEANING && saving)
        message_note("%s shapes the report, so give it again with --merge", name.string);
}

/* The bare values of --get go into a file of any name. */
static void take_format_from_output(Config *config) {
    const Format *const format = format_of_file(config->output_file);
    if (!config->report.get.count || format->audience == FOR_SPREADSHEET)
        config->format = format;
}

static int argument_rule(const Option *option) {
    return option->argument ? required_argument : option->variant ? optional_argument : no_argument;
}

void parse_command_line(Config *config, int argc, char **argv) {
    struct option *const names = arena_allocate(&config->arena, OPTION_COUNT + 1, sizeof *names);
    OptionUse *const uses = arena_allocate(&config->arena, OPTION_COUNT, sizeof *uses);
    char *const letters = arena_allocate(&config->arena, OPTION_COUNT + 1, 2);
    size_t name_count = 0, letter_count = 0;
    letters[letter_count++] = ':';
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->name)
            names[name_count++] =
                (struct option){option->name, argument_rule(option), nullptr, code_of(option)};
        if (option->letter)
            letters[letter_count++] = option->letter;
        if (option->letter && option->argument)
            letters[letter_count++] = ':';
    }
    for (int code; (code = getopt_long(argc, argv, letters, names, nullptr)) != -1;) {
        const Option *const option = option_with(code);
        if (!option)
            reject(code, argv[optind - 1]);
        const char *const value = argument_rule(option) == no_argument ? nullptr : optarg;
        apply(config, option, &uses[option - OPTIONS], value);
        if (option->variant && value) /* it cannot be a word of its own */
            command_remember(0, argv[optind - 1] + strlen("--"), nullptr);
        else
            command_remember(option->letter, option->name, value);
    }
    for (int i = optind; i < argc; i++) {
        APPEND(config->inputs) = text_of(argv[i]);
        command_remember(0, nullptr, argv[i]);
    }
    if (!first_given(uses, "format"))
        take_format_from_output(config);
    if (config->quiet)
        message_silence_notes();
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (uses[i].value)
            check_combination(config, &OPTIONS[i], uses);
}
