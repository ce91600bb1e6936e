/* Writes seeded predictions, 80% of them right, one TEMPLATE per record.
 *
 * In the template, %t is the truth, %p and %v are two models' predictions, %s is a score for class
 * 1, %a is a tab and a probability for each class, %w a weight, %g a group, %i an id and %x text
 * with a comma in it. %r is a reply that gives the prediction, and %[ and %] make the lines a JSON
 * array. Labels have a random stream of their own, so two templates give the same records. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

typedef char Label[64];

typedef struct {
    long id, truth, prediction, versus;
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

static void put_score(int positive) {
    double margin = draw_margin(positive), probability = 1 / (1 + exp(-margin));
    if (is(score_style, "margins"))
        printf("%.6f", margin);
    else if (is(score_style, "exponents"))
        printf("%.8e", probability);
    else if (is(score_style, "full"))
        printf("%.17g", probability);
    else
        printf("0.%06d", (int)(probability * 1e6));
}

static void put_probabilities(long truth) {
    double odds[classes], total = 0;
    for (long c = 0; c < classes; c++)
        total += odds[c] = exp(draw_margin(c == truth));
    for (long c = 0; c < classes; c++)
        printf("\t0.%06d", (int)(odds[c] / total * 1e6));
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

static void put_field(char letter, const Record *record) {
    if (letter == 't')
        fputs(labels[record->truth], stdout);
    else if (letter == 'p')
        fputs(labels[record->prediction], stdout);
    else if (letter == 'v')
        fputs(labels[record->versus], stdout);
    else if (letter == 's')
        put_score(record->truth == 1);
    else if (letter == 'a')
        put_probabilities(record->truth);
    else if (letter == 'w')
        printf("%ld", 1 + below(&detail_stream, 99));
    else if (letter == 'g')
        printf("m%ld", below(&detail_stream, 20));
    else if (letter == 'i')
        printf("%ld", record->id);
    else if (letter == 'r')
        put_reply(labels[record->prediction]);
    else if (letter == '[')
        fputs(record->id ? "" : "[", stdout);
    else if (letter == ']')
        putchar_unlocked(record->id + 1 < lines ? ',' : ']');
    else
        put_text();
}

int main(int argc, char **argv) {
    if (argc != 7) {
        fputs("usage: generate TEMPLATE LINES CLASSES LABELS ORDER SCORES\n", stderr);
        return 2;
    }
    lines = strtol(argv[2], NULL, 10);
    classes = strtol(argv[3], NULL, 10);
    label_style = argv[4];
    order = argv[5];
    score_style = argv[6];
    labels = calloc((size_t)classes, sizeof *labels);
    if (!labels)
        return 2;
    for (int n = 0; n < classes; n++)
        name_class(labels[n], n);

    for (Record record = {0}; record.id < lines; record.id++) {
        record.truth = draw_truth(record.id);
        record.prediction = predict(record.truth);
        record.versus = predict(record.truth);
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
