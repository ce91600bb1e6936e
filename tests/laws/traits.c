/* The table of traits. Its conditions keep out inputs that have two fair readings, so that a wrong
 * answer is always a fault of cmx. */
#include "traits.h"

#include "changes.h"

/* A sample has at most one trait of a family. */
typedef enum { NO_FAMILY, CHOICE, VOCABULARY, MISSING, REWRITING, ODD_TEXT, FAMILY_COUNT } Family;

typedef struct {
    const char *name;
    size_t one_in; /* how rarely it is chosen where it fits; 0 for never */
    bool awkward;
    Family family;
    Trait needs[4], forbids[14];
    bool (*fits)(const Sample *sample); /* a further condition */
    void (*apply)(Sample *sample);      /* none, if only the writer need know */
    const char *text;                   /* for MISSING and ODD_TEXT */
    Trait likelier_with[4];             /* with one of these it is chosen one time in three */
} TraitRule;

bool traits_give_names(const Sample *sample) {
    return sample->has[HEADER] || sample->has[JSON] || sample->has[LOGFMT];
}

bool traits_have_lists(const Sample *sample) {
    return sample->has[RANKED] || sample->has[SETS] || sample->has[SPANS];
}

/* The number of a group's or a weight's column could be meant for either file. */
static bool can_part_truths(const Sample *sample) {
    return traits_give_names(sample) || !(sample->has[GROUPS] || sample->has[WEIGHTS]);
}

/* Among words, NA is a label. */
static bool has_numbers(const Sample *sample) {
    return sample->has[NUMBERS] || !sample->has[LABELS];
}

static bool has_quoting(const Sample *sample) {
    return sample->has[CSV] || sample->has[JSON] || sample->has[LOGFMT];
}

/* Beside another awkward trait, --skip-bad would excuse lines that were misread. */
static bool is_clean(const Sample *sample) {
    return traits_count_awkward(sample) == 0;
}

// clang-format off
static const TraitRule rules[TRAIT_COUNT] = {
    [TABLE] = {"table"}, [BLANKS] = {"blanks"}, [TABS] = {"tabs"}, [CSV] = {"csv"},
    [SEMICOLONS] = {"semicolons"}, [JSON] = {"json"}, [LOGFMT] = {"logfmt"}, [LOG] = {"log"},
    [IN_STRING] = {"in-string"}, [DOCUMENT] = {"document"}, [MATRIX] = {"matrix"},
    [PRETTY] = {"pretty"},
    [LABELS] = {"labels"}, [SCORES] = {"scores"}, [PROBS] = {"probs"},
    [COLUMNS] = {"columns"},
    [TOKENS] = {"tokens"}, [RANKED] = {"ranked"}, [SETS] = {"sets"}, [SPANS] = {"spans"},

    [HEADER] = {"header", 2, .needs = {TABLE}},
    [ID] = {"id", 2},
    [TEXT] = {"text", 2},
    [GROUPS] = {"groups", 4},
    [WEIGHTS] = {"weights", 5},
    [TRUTH_FILE] = {"truth-file", 4, .fits = can_part_truths},
    [OUTPUT_FIRST] = {"prediction-first", 3, .forbids = {TRUTH_FILE}},
    [BY_NAME] = {"by-name", 3, .family = CHOICE, .fits = traits_give_names, .apply = change_names},
    [BY_NUMBER] = {"by-number", 4, .family = CHOICE, .needs = {TABLE}, .forbids = {TRUTH_FILE}},
    [FROM_END] = {"from-end", 4, .family = CHOICE, .needs = {TABLE},
        .forbids = {TRUTH_FILE, PROBS}},
    [WHERE] = {"where", 5, .fits = traits_give_names},

    [TWO_KEYS] = {"two-keys", 2, .needs = {GROUPS}, .forbids = {BY_NUMBER, FROM_END, IN_STRING},
        .fits = traits_give_names},
    [TIME_STEP] = {"time-step", 2, .needs = {GROUPS}},

    [JOINED] = {"joined", 4, .needs = {SETS}},
    [INDICATORS] = {"indicators", 2, .needs = {SETS},
        .forbids = {JOINED, BY_NAME, BY_NUMBER, FROM_END, IN_STRING}, .fits = traits_give_names},
    [SET_SCORES] = {"set-scores", 2, .needs = {INDICATORS}},
    [STRICT] = {"strict", 2, .needs = {SPANS}},

    [NUMBERS] = {"numbers", 3, .family = VOCABULARY, .forbids = {SPANS, JOINED, INDICATORS}},
    [SORTED] = {"sorted", 6, .apply = change_to_sorted},
    [HEADER_CLASS] = {"class-like-header", 4, true, VOCABULARY, .apply = change_to_header_class},
    [NA_CLASS] = {"class-na", 8, true, VOCABULARY, {LABELS}, .apply = change_to_na_class},
    [LATE_WORDS] = {"late-words", 8, true, VOCABULARY, {LABELS}, {SORTED},
        .apply = change_to_late_words},
    [LATE_NUMBERS] = {"late-numbers", 8, true, VOCABULARY, {LABELS}, {SORTED},
        .apply = change_to_late_numbers},
    [LATE_FRACTION] = {"late-fraction", 2, true, .needs = {SCORES, NUMBERS},
        .apply = change_to_late_fraction},
    [IGNORE] = {"ignore", 6, .forbids = {SCORES, SPANS, SORTED, LATE_WORDS, LATE_NUMBERS},
        .apply = change_ignored},
    [LATE_EMPTY] = {"late-empty", 6, false, MISSING, .forbids = {BLANKS, TRUTH_FILE},
        .apply = change_to_late_lacks, .text = ""},
    [LATE_NA] = {"late-na", 5, true, MISSING, .fits = has_numbers,
        .apply = change_to_late_lacks, .text = "NA"},
    [POSTGRES_NULL] = {"postgres-null", 2, true, MISSING, {TABS}, .fits = has_numbers,
        .apply = change_to_late_lacks, .text = "\\N"},
    [UNKNOWN_TRUTH] = {"unknown-truth", 10, true, MISSING,
        .forbids = {NUMBERS, PROBS, NA_CLASS, LATE_WORDS, LATE_NUMBERS},
        .apply = change_to_unknown_truths, .text = "?"},
    [UNPARTNERED] = {"unpartnered", 2, false, MISSING, {TRUTH_FILE, ID},
        {GROUPS, WEIGHTS, WHERE, SPANS}, .apply = change_to_unpartnered},
    [MAPPED] = {"mapped", 5, false, REWRITING, {LABELS},
        {HEADER_CLASS, NA_CLASS, LATE_WORDS, LATE_NUMBERS, LATE_NA, POSTGRES_NULL}},
    [REPLIES] = {"replies", 3, false, REWRITING, {LABELS},
        {BLANKS, HEADER_CLASS, NA_CLASS, LATE_WORDS, LATE_NUMBERS, UNKNOWN_TRUTH},
        traits_give_names, change_to_refusals},

    [CRLF] = {"crlf", 5},
    [BOM] = {"bom", 8},
    [TITLE] = {"title", 6, .needs = {HEADER}, .forbids = {TRUTH_FILE}},
    [QUOTED] = {"quoted", 5, .needs = {TABLE}},
    [DECIMAL_COMMA] = {"decimal-comma", 2, .needs = {SEMICOLONS}, .forbids = {LABELS, TRUTH_FILE}},
    [BLANK_LINES] = {"blank-lines", 10, .forbids = {TRUTH_FILE, DOCUMENT}},
    [COMMENTS] = {"comments", 10, .needs = {TABLE}, .forbids = {TRUTH_FILE}},
    [NO_LAST_NEWLINE] = {"no-last-newline", 8, .forbids = {LATE_NUMBERS, DOCUMENT}},
    [MOVING_KEYS] = {"moving-keys", 3, .forbids = {TABLE}},
    [REPEATED_HEADER] = {"repeated-header", 5, .needs = {HEADER}},
    [REORDERED_HEADER] = {"reordered-header", 4, true, .needs = {HEADER},
        .forbids = {TRUTH_FILE, BY_NUMBER, FROM_END}},
    [R_HEADER] = {"r-header", 3, true, .needs = {HEADER, ID},
        .forbids = {TRUTH_FILE, BY_NUMBER, TITLE}},
    [EXCEL_SEP] = {"excel-sep", 8, true, .needs = {CSV}, .forbids = {TITLE, TRUTH_FILE, R_HEADER}},
    [HADOOP_TAB] = {"hadoop-tab", 6, true, .needs = {TABLE},
        .forbids = {HEADER, LATE_EMPTY, CRLF, EXCEL_SEP}},
    [SHUFFLED] = {"shuffled", 2, .needs = {TRUTH_FILE, ID}},
    [CSV_TRUTHS] = {"csv-truths", 2, .needs = {TRUTH_FILE, ID}, .forbids = {TABLE, IN_STRING}},
    [PROSE] = {"prose", 3, .needs = {LOG}, .forbids = {TRUTH_FILE}, .apply = change_to_prose},

    [QUOTES_IN_TEXT] = {"quotes-in-text", 8, false, ODD_TEXT, {TEXT}, .fits = has_quoting,
        .apply = change_texts, .text = "say \"hi\", then; go"},
    [MULTILINE_TEXT] = {"multiline-text", 6, false, ODD_TEXT, {TEXT}, .fits = has_quoting,
        .apply = change_texts, .text = "Dear all,\n\n# 1 is done; more\nsoon"},
    [RAGGED_HASHTAG] = {"ragged-hashtag", 1, true, ODD_TEXT, {TEXT, BLANKS},
        {ID, QUOTED, SORTED, LATE_WORDS, LATE_NUMBERS, LATE_NA, UNKNOWN_TRUTH,
            BY_NAME, BY_NUMBER, TRUTH_FILE, PROBS, REORDERED_HEADER},
        .apply = change_texts_from_end, .text = "#monday once more"},
    [HASHTAG] = {"hashtag", 2, true, ODD_TEXT, {TEXT, TABLE}, {ID},
        .apply = change_texts, .text = "#monday"},
    [INCH_MARK] = {"inch-mark", 8, true, ODD_TEXT, {TEXT, TABLE}, {QUOTED},
        .apply = change_texts, .text = "12\""},
    [LONE_QUOTE] = {"lone-quote", 4, true, ODD_TEXT, {TEXT, TABLE}, {QUOTED},
        .apply = change_texts, .text = "\""},
    [SPARK_ESCAPES] = {"spark-escapes", 4, true, ODD_TEXT, {TEXT, CSV},
        .apply = change_texts, .text = "a \"good\", \"fair\"; price"},
    [RAGGED_TEXT] = {"ragged-text", 2, true, ODD_TEXT, {TEXT, FROM_END}, {QUOTED, R_HEADER},
        .apply = change_texts},
    [WIDE_ROW] = {"wide-row", 3, true, ODD_TEXT, {TEXT, TABLE},
        {BLANKS, QUOTED, FROM_END, TRUTH_FILE}, .apply = change_late_texts},
    [WIDE_ROW_SKIPPED] = {"wide-row-skipped", 2, true, ODD_TEXT, {TEXT, TABLE},
        {BLANKS, QUOTED, FROM_END, TRUTH_FILE, GROUPS, TITLE, BOM}, is_clean, change_late_texts},

    [RIVAL] = {"rival", 3, .forbids = {IN_STRING}, .fits = is_clean},
    [RIVAL_SHUFFLED] = {"rival-shuffled", 2, .needs = {RIVAL, ID},
        .forbids = {TRUTH_FILE}, .fits = traits_give_names},
    [RIVAL_SHORT] = {"rival-short", 4, .needs = {RIVAL}, .forbids = {TRUTH_FILE}},

    [BIG] = {"big", 20, .likelier_with = {LATE_NUMBERS, LATE_FRACTION}},
};

/* The only ones for the tasks that have lists. */
static const Trait LIST_TRAITS[] = {
    HEADER, ID, TEXT, GROUPS, WEIGHTS, TRUTH_FILE, OUTPUT_FIRST, BY_NAME, BY_NUMBER, FROM_END,
    WHERE, TWO_KEYS, TIME_STEP, JOINED, INDICATORS, SET_SCORES, STRICT, NUMBERS, IGNORE,
    UNPARTNERED, CRLF, BOM, TITLE, QUOTED, BLANK_LINES, COMMENTS, NO_LAST_NEWLINE, MOVING_KEYS,
    REPEATED_HEADER, SHUFFLED, CSV_TRUTHS, PROSE, QUOTES_IN_TEXT, MULTILINE_TEXT, RIVAL,
    RIVAL_SHUFFLED, RIVAL_SHORT, BIG, NO_TRAIT};
// clang-format on

bool traits_any(const Sample *sample, const Trait *list) {
    while (*list && !sample->has[*list])
        list++;
    return *list != NO_TRAIT;
}

static bool fits(const Sample *sample, const TraitRule *rule) {
    for (const Trait *need = rule->needs; *need; need++)
        if (!sample->has[*need])
            return false;
    return !traits_any(sample, rule->forbids) && (!rule->fits || rule->fits(sample));
}

static bool is_allowed(const Trait *allowed, Trait trait) {
    while (allowed && *allowed && *allowed != trait)
        allowed++;
    return !allowed || *allowed;
}

void traits_choose(Sample *sample) {
    bool stays_clean = random_one_in(4), taken[FAMILY_COUNT] = {false};
    for (Trait trait = TABLE; trait < TRAIT_COUNT; trait++) {
        const TraitRule *rule = &rules[trait];
        if (!rule->one_in || (rule->awkward && stays_clean) || taken[rule->family])
            continue;
        size_t one_in = traits_any(sample, rule->likelier_with) ? 3 : rule->one_in;
        bool suits = is_allowed(sample->syntax->allows, trait) &&
                     (!traits_have_lists(sample) || is_allowed(LIST_TRAITS, trait));
        if (suits && fits(sample, rule) && random_one_in(one_in)) {
            sample->has[trait] = true;
            taken[rule->family] = rule->family != NO_FAMILY;
        }
    }
}

void traits_apply(Sample *sample) {
    for (Trait trait = TABLE; trait < TRAIT_COUNT; trait++) {
        const TraitRule *rule = &rules[trait];
        if (!sample->has[trait])
            continue;
        if (rule->family == MISSING)
            sample->missing_text = rule->text;
        if (rule->family == ODD_TEXT)
            sample->odd_text = rule->text;
        if (rule->apply)
            rule->apply(sample);
    }
    if (sample->has[WHERE])
        change_to_dropped(sample);
}

const char *trait_name(Trait trait) {
    return rules[trait].name;
}

bool trait_is_awkward(Trait trait) {
    return rules[trait].awkward;
}

size_t traits_count_awkward(const Sample *sample) {
    size_t count = 0;
    for (Trait trait = TABLE; trait < TRAIT_COUNT; trait++)
        count += sample->has[trait] && rules[trait].awkward;
    return count;
}
