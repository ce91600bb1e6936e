#include "detect/names.h"

#include "base/compiler.h"

enum { LONGEST_NAME = 32, MOST_WORDS = 5 };

#define NAME(string, meaning) {{string, sizeof(string) - 1}, meaning}

static const struct {
    Text name;
    Meaning meaning;
} KNOWN[] = {
    NAME("true", MEANS_TRUTH),
    NAME("truth", MEANS_TRUTH),
    NAME("ytrue", MEANS_TRUTH),
    NAME("ytest", MEANS_TRUTH),
    NAME("actual", MEANS_TRUTH),
    NAME("gold", MEANS_TRUTH),
    NAME("groundtruth", MEANS_TRUTH),
    NAME("target", MEANS_TRUTH),
    NAME("expected", MEANS_TRUTH),
    NAME("obs", MEANS_TRUTH),
    NAME("observed", MEANS_TRUTH),
    NAME("reference", MEANS_TRUTH),
    NAME("label", MEANS_LABEL),
    NAME("class", MEANS_LABEL),
    NAME("y", MEANS_LABEL),
    NAME("answer", MEANS_LABEL),
    NAME("pred", MEANS_PREDICTION),
    NAME("predicted", MEANS_PREDICTION),
    NAME("prediction", MEANS_PREDICTION),
    NAME("ypred", MEANS_PREDICTION),
    NAME("yhat", MEANS_PREDICTION),
    NAME("score", MEANS_SCORE),
    NAME("yscore", MEANS_SCORE),
    NAME("yprob", MEANS_SCORE),
    NAME("prob", MEANS_SCORE),
    NAME("proba", MEANS_SCORE),
    NAME("probability", MEANS_SCORE),
    NAME("probabilities", MEANS_SCORE),
    NAME("logit", MEANS_SCORE),
    NAME("confidence", MEANS_CONFIDENCE),
    NAME("id", MEANS_ID),
};

static Meaning look_up(Text name) {
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
        if (name.size == KNOWN[i].name.size && name.bytes[0] == KNOWN[i].name.bytes[0] &&
            text_equal(name, KNOWN[i].name))
            return KNOWN[i].meaning;
    return MEANS_NOTHING;
}

static bool drop_suffix(Text *name, const char *suffix) {
    const size_t size = strlen(suffix);
    const bool found = name->size > size && memcmp(text_end(*name) - size, suffix, size) == 0;
    name->size -= found ? size : 0;
    return found;
}

static Meaning look_up_singular(Text name) {
    const Meaning meaning = look_up(name);
    if (meaning || !drop_suffix(&name, "s") || name.size == 1)
        return meaning;
    return text_is(name, "classe") ? MEANS_LABEL : look_up(name);
}

Meaning name_meaning(Text name) {
    char letters[LONGEST_NAME];
    Text plain = {letters, 0};
    for (size_t i = 0; i < name.size; i++) {
        const char byte = name.bytes[i];
        if (is_letter(byte) && plain.size < LONGEST_NAME)
            letters[plain.size++] = to_lower(byte);
        else if (byte != ' ' && byte != '_' && byte != '-' && byte != '.' && byte != '#')
            return MEANS_NOTHING;
    }
    const Meaning meaning = look_up_singular(plain);
    if (meaning || plain.size <= strlen("label"))
        return meaning;
    if (drop_suffix(&plain, "label") || drop_suffix(&plain, "labels") ||
        drop_suffix(&plain, "class") || drop_suffix(&plain, "classes"))
        return look_up(plain);
    if (text_starts_with(plain, "label") || text_starts_with(plain, "class"))
        return look_up_singular(text_after(plain, strlen("label")));
    return MEANS_NOTHING;
}

bool name_is_everyday(Text name) {
    return text_among(name, "y true answer");
}

static bool is_word_byte(char byte) {
    return is_letter(byte) || is_digit(byte) || (byte & 0x80);
}

/* Takes the next word, which may be empty, off a name such as "pred_label" or "PassengerId". */
static Text take_word(Text *rest) {
    size_t size = 0;
    for (; size < rest->size && is_word_byte(rest->bytes[size]); size++)
        if (size && rest->bytes[size - 1] >= 'a' &&
            to_lower(rest->bytes[size]) != rest->bytes[size])
            break;
    const Text word = {rest->bytes, size};
    *rest = text_after(*rest, size + (size < rest->size && !is_word_byte(rest->bytes[size])));
    return word;
}

Meaning name_hint(Text name) {
    Meaning hint = MEANS_NOTHING;
    while (name.size) {
        const Meaning meaning = name_meaning(take_word(&name));
        if (meaning == MEANS_PREDICTION || meaning == MEANS_SCORE)
            return MEANS_PREDICTION;
        if (meaning == MEANS_TRUTH || (meaning == MEANS_LABEL && !hint))
            hint = meaning;
    }
    return hint;
}

/* With one of these, a name is about a label or a score, and is not one. */
static bool is_aside(Text word) {
    return text_among(word, "time timestamp date ms sec seconds latency count len length tokens "
                            "path file url error loss match matches reason reasoning explanation "
                            "rationale source version threshold weight");
}

/* Some words mean more inside a name than alone, and some less. */
static Meaning word_meaning(Text word) {
    if (text_among(word, "gt"))
        return MEANS_TRUTH;
    if (text_among(word, "predict"))
        return MEANS_PREDICTION;
    if (text_among(word, "conf"))
        return MEANS_CONFIDENCE;
    return text_among(word, "y answer") ? MEANS_NOTHING : name_meaning(word);
}

Meaning name_within(Text name) {
    if (name.size > 2 * (size_t)LONGEST_NAME)
        return MEANS_NOTHING;
    bool has[MEANS_ID + 1] = {}, is_probability = false, is_of_model = false;
    for (size_t words = 0; name.size;) {
        const Text word = take_word(&name);
        words += word.size > 0;
        if (words > MOST_WORDS || is_aside(word))
            return MEANS_NOTHING;
        const Meaning meaning = word_meaning(word);
        has[meaning] = true;
        is_probability |= meaning == MEANS_SCORE && !text_among(word, "score scores");
        is_of_model |= text_among(word, "model llm output guess");
    }
    if (has[MEANS_CONFIDENCE])
        return MEANS_CONFIDENCE;
    if (is_probability)
        return MEANS_SCORE;
    if (has[MEANS_ID] && !has[MEANS_LABEL])
        return MEANS_NOTHING;
    if (has[MEANS_PREDICTION] || has[MEANS_TRUTH])
        return has[MEANS_PREDICTION] ? MEANS_PREDICTION : MEANS_TRUTH;
    if (has[MEANS_SCORE])
        return MEANS_SCORE;
    return has[MEANS_LABEL] && !is_of_model ? MEANS_LABEL : MEANS_NOTHING;
}

bool name_is_id(Text name) {
    Text last = name;
    for (Text rest = name; rest.size;)
        last = take_word(&rest);
    return text_among(last, "id idx index") && !name_hint(name);
}

/* Whether `text` has no words but those that say "a score". */
static bool only_says_score(Text text) {
    while (text.size) {
        const Text word = take_word(&text);
        const Meaning meaning = name_meaning(word);
        if (word.size && meaning != MEANS_SCORE && meaning != MEANS_PREDICTION &&
            !text_among(word, "p pr y of is class"))
            return false;
    }
    return true;
}

bool name_is_after(Text name, Text label) {
    for (size_t at = 0; label.size && at + label.size <= name.size; at++) {
        const Text before = {name.bytes, at}, after = text_after(name, at + label.size);
        if (!text_equal_ignoring_case((Text){name.bytes + at, label.size}, label))
            continue;
        /* "prob_-1" is not after the class 1, and "score1" may only be the first of several. */
        const bool joined = (at && (is_word_byte(name.bytes[at - 1]) ||
                                    (name.bytes[at - 1] == '-' && is_digit(label.bytes[0])))) ||
                            (after.size && is_word_byte(after.bytes[0]));
        const bool numbered_p =
            text_among(before, "p prob proba") && is_digit(label.bytes[0]) && !after.size;
        if (numbered_p || (!joined && only_says_score(before) && only_says_score(after)))
            return true;
    }
    return false;
}
