#include "cli/completions.h"

#include "cli/help.h"
#include "cli/options.h"

#define EACH_SHOWN(option)                                                                         \
    for (const Option *(option) = OPTIONS; (option) < OPTIONS + OPTION_COUNT; (option)++)          \
        if ((option)->help)

static bool takes_file(const Option *option) {
    return strcmp(option->argument, "FILE") == 0;
}

static bool takes_list(const Option *option) {
    return option->choices && option->repeat == ADDS_UP;
}

static void print_words(const Option *option) {
    const char *word;
    for (size_t i = 0; option->choices && (word = option->choices(i)); i++)
        printf("%s%s", i ? " " : "", word);
}

/* Both forms, where there are two, have `between` between them. */
static void print_forms(const Option *option, const char *between) {
    if (option->letter)
        printf("-%c%s", option->letter, option->name ? between : "");
    if (option->name)
        printf("--%s", option->name);
}

/* An "=" is a word of its own from bash 4 on, and in any version only what follows is replaced. */
static void print_bash(void) {
    printf("_cmx() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words\n"
           "    if [[ $word == = ]]; then\n"
           "        option+== word=\n"
           "    elif [[ $option == = ]]; then\n"
           "        option=${COMP_WORDS[COMP_CWORD - 2]}=\n"
           "    elif [[ $word == --*=* ]]; then\n"
           "        option=${word%%%%=*}= word=${word#*=}\n"
           "    fi\n"
           "    case $option in\n");
    EACH_SHOWN(option) {
        if (option->variant)
            printf("    --%s=) words=%s ;;\n", option->name, option->variant);
        if (!option->argument)
            continue;
        printf("    ");
        print_forms(option, " | ");
        if (option->name)
            printf(" | --%s=", option->name);
        printf(takes_file(option) ? ") return; words='" : ") words='");
        print_words(option);
        printf("' ;;\n");
    }
    printf("    *)\n        [[ $word == -* ]] || return\n        words='");
    EACH_SHOWN(option) {
        print_forms(option, " ");
        printf(" ");
        if (option->variant)
            printf("--%s=%s ", option->name, option->variant);
    }
    printf("' ;;\n"
           "    esac\n"
           "    local last=${word##*,}\n"
           "    COMPREPLY=($(compgen -P \"${word%%\"$last\"}\" -W \"$words\" -- \"$last\"))\n"
           "}\n"
           "complete -o default -F _cmx cmx\n");
}

static void print_zsh(void) {
    printf("#compdef cmx\n_arguments -s \\\n");
    EACH_SHOWN(option) {
        const bool both = option->letter && option->name;
        printf("  '*'%s", both ? "{" : "");
        print_forms(option, ",");
        if (option->name && (option->argument || option->variant))
            printf(option->variant ? "=-" : "=");
        printf("%s\"[%s]", both ? "}" : "", option->help);
        if (option->variant)
            printf("::variant:(%s)", option->variant);
        if (option->argument) {
            printf(":%s:%s", option->argument,
                   takes_file(option)   ? "_files"
                   : takes_list(option) ? "_values -s , value "
                   : option->choices    ? "_values value "
                                        : " ");
            print_words(option);
        }
        printf("\" \\\n");
    }
    printf("  '*:file:_files'\n");
}

static void print_fish(void) {
    printf("function __cmx_list\n"
           "    set -l before (commandline -ct | string replace -ra '^--[^=]*=|^-.|[^,]*$' '')\n"
           "    printf '%%s\\n' $before$argv\n"
           "end\n");
    EACH_SHOWN(option) {
        printf("complete -c cmx -d \"%s\"", option->help);
        if (option->letter)
            printf(" -s %c", option->letter);
        if (option->name)
            printf(" -l %s", option->name);
        if (option->variant)
            printf(" -f -a %s", option->variant);
        if (option->argument) {
            printf(" %s -a '%s", takes_file(option) ? "-r" : "-x",
                   takes_list(option) ? "(__cmx_list " : "");
            print_words(option);
            printf(takes_list(option) ? ")'" : "'");
        }
        printf("\n");
    }
}

static const struct {
    const char *name;
    void (*print)(void);
} SHELLS[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};

const char *shell_choice(size_t index) {
    return index < COUNT_OF(SHELLS) ? SHELLS[index].name : nullptr;
}

void completions_print(const Argument *argument) {
    SHELLS[argument_choice(argument)].print();
    help_exit();
}
