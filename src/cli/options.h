/* The table of options, which feeds the parser, the refusals, --help and the completions. */
#ifndef CMX_CLI_OPTIONS_H
#define CMX_CLI_OPTIONS_H

#include "cli/argument.h"

typedef enum { TOPIC_INPUT, TOPIC_CLASSES, TOPIC_OUTPUT, TOPIC_LIVE, TOPIC_COUNT } Topic;

/* What an option acts on, where that keeps it from working with saved counts. */
typedef enum {
    ON_ANY,
    ON_LINES,   /* --merge has none */
    ON_MEANING, /* -F counts leaves that to the later report */
    ON_TABLES,  /* -F counts has none */
} OptionTarget;

/* What a second, different value does. The last wins only for a plain setting, where nobody could
 * mean both. */
typedef enum { REFUSED, ADDS_UP, LAST_WINS } OptionRepeat;

typedef struct {
    Topic topic;
    char letter; /* or 0 */
    const char *name;
    const char *argument; /* its name in --help, or null if it takes none */
    const char *help;     /* null hides the option */
    OptionTarget target;
    void (*set)(const Argument *argument);
    size_t field;         /* the offset in Config of what it sets */
    const char *implied;  /* the argument, for an option that stands for another */
    Choices choices;      /* the words that it takes, or null */
    const char *needs;    /* one of these options, by space-separated names */
    const char *excludes; /* all of these */
    OptionRepeat repeat;
    const char *variant; /* a word that may follow "=", for an option with no argument */
    bool is_common;      /* -h has room for ten */
} Option;

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

#endif
