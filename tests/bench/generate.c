/* Writes seeded predictions, 80% of them right, one TEMPLATE per record. In the template:
 *
 *     %t %p %v  the truth, and two models' predictions     %s  a score for class 1
 *     %T %P     sets of labels, as a;b                     %a  a tab and a probability per class
 *     %L %M     the same, as "a","b"                       %c  a confidence
 *     %0 %1     the same, as a comma and 0 or 1 per class  %w  a weight
 *     %k        five ranked labels, as "a","b"             %g  one of 20 groups; %G, of 200
 *     %B %C     true and predicted BIO tags                %i  an id; %j, that of a far record
 *     %.        after some tokens, the end of a sentence   %m  a time
 *     %r        a reply that gives the prediction          %x  text with a comma in it
 *     %,        a comma, except after the last record      %e  long text with JSON's escapes
 *
 * Labels have a random stream of their own, so two templates give the same records. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef char Label[64];

enum { MOST_IN_SET = 5, RANKED = 5 };

typedef struct {
    long count, items[MOST_IN_SET];
} Set;

typedef struct {
    char prefix; /* B, I or O */
    long type;
} Tag;

typedef struct {
    long id, truth, prediction, versus;
    Set truths, predictions;
    Tag true_tag, predicted_tag;
} Record;

static const char *const words[] = {"airplane", "automobile", "bird",  "cat",  "deer",
                                    "dog",      "frog",       "horse", "ship", "truck"};
static const char *const foreign_words[] = {"飛行機", "自動車",  "птица",  "γάτα", "사슴",
                                            "chién",  "Frösche", "лошадь", "船",   "camión"};

static uint64_t label_stream = 1, detail_stream = 2;
static long lines, classes;
static const char *label_style, *order, *score_style;
static Label *labels;

static int is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

/* SplitMix64, scaled to (0, 1). */
static double uniform(uint64_t *stream) {
    uint64_t z = *stream += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return ((double)((z ^ z >> 31) >> 12) + 0.5) / 0x1p52;
}

static long below(uint64_t *stream, long limit) {
    return (long)(uniform(stream) * (double)limit);
}

static void name_class(Label label, int n) {
    if (is(label_style, "words"))
        snprintf(label, sizeof(Label), "%s", words[n % LENGTH(words)]);
    else if (is(label_style, "foreign"))
        snprintf(label, sizeof(Label), "%s", foreign_words[n % LENGTH(foreign_words)]);
    else if (is(label_style, "codes"))
        snprintf(label, sizeof(Label), "n%08d", 1440764 + n * 1237);
    else if (is(label_style, "long"))
        snprintf(label, sizeof(Label), "%.*s/%03d", 16 + n * 7 % 41,
                 "catalogue/home_and_garden/kitchen/small_appliances/mixers", n % 1000);
    else if (is(label_style, "similar"))
        snprintf(label, sizeof(Label), "the_same_long_prefix_%06d_and_the_same_suffix", n);
    else
        snprintf(label, sizeof(Label), "%d", n);
}

static long draw_truth(long id) {
    if (is(order, "sorted"))
        return (long)((double)id / (double)lines * (double)classes);
    if (is(order, "skewed")) /* Zipf's law, nearly */
        return (long)pow((double)classes + 1, uniform(&label_stream)) - 1;
    return below(&label_stream, classes);
}

static long predict(long truth) {
    if (uniform(&label_stream) < 0.8)
        return truth;
    return (truth + 1 + below(&label_stream, classes - 1)) % classes;
}

/* Logistic noise, shifted so that 80% of the margins have the right sign. */
static double draw_margin(int positive) {
    double u = uniform(&detail_stream);
    return log(u / (1 - u) * (positive ? 4 : 0.25));
}

static void put_six_decimals(double probability) {
    char text[] = "0.000000";
    for (int at = 7, rest = (int)(probability * 1e6); at > 1; at--, rest /= 10)
        text[at] = (char)('0' + rest % 10);
    fputs(text, stdout);
}

static void put_score(int positive) {
    double margin = draw_margin(positive), probability = 1 / (1 + exp(-margin));
    if (is(score_style, "margins"))
        printf("%.6f", margin);
    else if (is(score_style, "exponents"))
        printf("%.8e", probability);
    else if (is(score_style, "crowded") && uniform(&detail_stream) < 0.6)
        printf("%.17g", 0.3 + probability * 1e-7);
    else if (is(score_style, "full") || is(score_style, "crowded"))
        printf("%.17g", probability);
    else
        put_six_decimals(probability);
}

static void put_probabilities(long truth) {
    const long count = classes;
    double odds[count], total = 0;
    for (long c = 0; c < count; c++)
        total += odds[c] = exp(draw_margin(c == truth));
    for (long c = 0; c < count; c++) {
        putchar_unlocked('\t');
        put_six_decimals(odds[c] / total);
    }
}

static void put_text(void) {
    for (long left = 3 + below(&detail_stream, 2); left > 0; left--) {
        fputs(words[below(&detail_stream, LENGTH(words))], stdout);
        fputs(left == 3 ? ", " : left > 1 ? " " : "", stdout);
    }
}

static void put_reply(const char *answer) {
    static const char *const cues[][2] = {
        {"The answer is ", "."}, {"Answer: **", "**"}, {"So the answer is (", ")."}};
    const char *const *cue = cues[below(&detail_stream, LENGTH(cues))];
    fputs("At first sight it might be ", stdout);
    put_text();
    printf(" or something else, but the outline settles it. %s%s%s", cue[0], answer, cue[1]);
}

static void put_escaped_text(void) {
    static const char *const gaps[] = {"\\n", "\\n\\n", " \\\"", "\\\" ", " caf\\u00e9 ", ": {",
                                       "}, ", " \\\\",  ". ",    ", ",    " and then "};
    for (long left = 10 + below(&detail_stream, 40); left > 0; left--) {
        put_text();
        fputs(gaps[below(&detail_stream, LENGTH(gaps))], stdout);
    }
}

static int set_has(const Set *set, long item) {
    for (long i = 0; i < set->count; i++)
        if (set->items[i] == item)
            return 1;
    return 0;
}

static void set_add(Set *set, long item) {
    if (!set_has(set, item))
        set->items[set->count++] = item;
}

static void draw_sets(Record *record) {
    record->truths = (Set){1, {record->truth}};
    record->predictions = (Set){1, {record->prediction}};
    for (long more = below(&label_stream, MOST_IN_SET - 1); more > 0; more--) {
        const long truth = draw_truth(record->id);
        set_add(&record->truths, truth);
        if (uniform(&label_stream) < 0.9)
            set_add(&record->predictions, predict(truth));
    }
}

static void put_set(const Set *set, const char *quote, const char *joint) {
    for (long i = 0; i < set->count; i++)
        printf("%s%s%s%s", i ? joint : "", quote, labels[set->items[i]], quote);
}

static void put_indicators(const Set *set) {
    for (long c = 0; c < classes; c++)
        fputs(set_has(set, c) ? ",1" : ",0", stdout);
}

static void put_ranking(long first) {
    Set ranking = {1, {first}};
    while (ranking.count < RANKED)
        set_add(&ranking, below(&detail_stream, classes));
    put_set(&ranking, "\"", ",");
}

/* A fifth of the tokens are in spans, and one tag in twenty is wrong. */
static void draw_tags(Record *record) {
    if (record->true_tag.prefix && record->true_tag.prefix != 'O' && uniform(&label_stream) < 0.4)
        record->true_tag.prefix = 'I';
    else
        record->true_tag = (Tag){uniform(&label_stream) < 0.15 ? 'B' : 'O', record->truth};
    record->predicted_tag = uniform(&label_stream) < 0.95
                                ? record->true_tag
                                : (Tag){"BIO"[below(&label_stream, 3)], record->prediction};
}

static void put_tag(Tag tag) {
    putchar_unlocked(tag.prefix);
    if (tag.prefix != 'O')
        printf("-%s", labels[tag.type]);
}

/* The records span 20 hours. */
static void put_time(long id) {
    const long second = (long)((double)id / (double)lines * 20 * 3600);
    printf("2026-03-02T%02ld:%02ld:%02ldZ", second / 3600, second / 60 % 60, second % 60);
}

static void put_field(char letter, const Record *record) {
    switch (letter) {
    case 't':
    case 'p':
    case 'v':
        fputs(labels[letter == 't'   ? record->truth
                     : letter == 'p' ? record->prediction
                                     : record->versus],
              stdout);
        break;
    case 'T':
    case 'P':
        put_set(letter == 'T' ? &record->truths : &record->predictions, "", ";");
        break;
    case 'L':
    case 'M':
        put_set(letter == 'L' ? &record->truths : &record->predictions, "\"", ",");
        break;
    case '0':
    case '1':
        put_indicators(letter == '0' ? &record->truths : &record->predictions);
        break;
    case 'B':
    case 'C':
        put_tag(letter == 'B' ? record->true_tag : record->predicted_tag);
        break;
    case '.':
        fputs(below(&detail_stream, 15) ? "" : "\n", stdout);
        break;
    case 'k':
        put_ranking(record->prediction);
        break;
    case 's':
    case 'c':
        put_score(letter == 's' ? record->truth == 1 : record->truth == record->prediction);
        break;
    case 'a':
        put_probabilities(record->truth);
        break;
    case 'w':
        printf("%ld", 1 + below(&detail_stream, 99));
        break;
    case 'g':
    case 'G':
        printf("m%ld", below(&detail_stream, letter == 'g' ? 20 : 200));
        break;
    case 'i':
    case 'j':
        printf("%ld", letter == 'i' ? record->id : (record->id + lines - lines / 50) % lines);
        break;
    case 'm':
        put_time(record->id);
        break;
    case 'r':
        put_reply(labels[record->prediction]);
        break;
    case ',':
        fputs(record->id + 1 < lines ? "," : "", stdout);
        break;
    case 'e':
        put_escaped_text();
        break;
    default:
        put_text();
    }
}

int main(int argc, char **argv) {
    if (argc != 7) {
        fputs("usage: generate TEMPLATE LINES CLASSES LABELS ORDER SCORES\n", stderr);
        return 2;
    }
    lines = strtol(argv[2], nullptr, 10);
    classes = strtol(argv[3], nullptr, 10);
    label_style = argv[4];
    order = argv[5];
    score_style = argv[6];
    labels = calloc((size_t)classes, sizeof *labels);
    if (!labels)
        return 2;
    for (int n = 0; n < classes; n++)
        name_class(labels[n], n);

    const int has_sets = strstr(argv[1], "%T") || strstr(argv[1], "%L") || strstr(argv[1], "%0");
    const int has_tags = strstr(argv[1], "%B") != nullptr;
    for (Record record = {}; record.id < lines; record.id++) {
        record.truth = draw_truth(record.id);
        record.prediction = predict(record.truth);
        record.versus = predict(record.truth);
        if (has_sets)
            draw_sets(&record);
        if (has_tags)
            draw_tags(&record);
        for (const char *c = argv[1]; *c; c++) {
            if (*c == '%')
                put_field(*++c, &record);
            else
                putchar_unlocked(*c);
        }
        putchar_unlocked('\n');
    }
    free(labels);
    return fflush(stdout) || ferror(stdout) ? 2 : 0;
}
