#include "detect/answers.h"

#include "base/arena.h"
#include "base/unicode.h"

#include <assert.h>
#include <stdint.h>

enum { CUE_BITS = 12, CUE_START = 4, MOST_MARKS = 16, MOST_FILLERS = 5 };

typedef struct {
    Text label, key; /* as it was given, and as replies are searched for it */
    size_t next;     /* one more than the index of the next with this first byte, or 0 */
} Answer;

struct Answers {
    Answer *items;
    size_t firsts[256];                /* as `next`, by a byte in either case */
    bool may_start[256];               /* an answer within a sentence */
    unsigned char cues[1 << CUE_BITS]; /* one more than the index in CUES, by cue_hash */
    bool folds_unicode;
    Arena arena;
};

typedef struct {
    const char *words; /* that start alike */
    enum { NEEDS_NOTHING, NEEDS_LINK, NEEDS_PRAISE_AND_LINK } needs;
} Cue;

/* A link is a colon or a word such as "is". "Another option is C" is no cue, for want of praise. */
static const Cue CUES[] = {
    {"boxed", NEEDS_NOTHING},
    {"answer", NEEDS_LINK},
    {"label labeled labelled", NEEDS_LINK},
    {"class classification classified", NEEDS_LINK},
    {"category", NEEDS_LINK},
    {"prediction", NEEDS_LINK},
    {"sentiment", NEEDS_LINK},
    {"verdict", NEEDS_LINK},
    {"option", NEEDS_PRAISE_AND_LINK},
    {"choice", NEEDS_PRAISE_AND_LINK},
};

static size_t cue_hash(const char *bytes) {
    uint32_t start;
    memcpy(&start, bytes, CUE_START);
    return (uint32_t)((start | 0x20202020u) * 0x9E3779B1u) >> (32 - CUE_BITS);
}

/* Words. */

/* Beyond ASCII, these are the alphabets that put spaces between words, up to U+1FFF. */
static bool is_wide_letter(Text text, size_t at) {
    while (at && ((unsigned char)text.bytes[at] & 0xC0) == 0x80)
        at--;
    const unsigned char lead = (unsigned char)text.bytes[at];
    return lead >= 0xC3 && lead <= 0xE1;
}

/* In these, a place before the start has wrapped round, and so is past the end. */
ALWAYS_INLINE char byte_at(Text text, size_t at) {
    return (char)(at < text.size ? text.bytes[at] : 0);
}

ALWAYS_INLINE bool is_word_at(Text text, size_t at) {
    const char byte = byte_at(text, at);
    return is_letter(byte) || is_digit(byte) || (RARELY(byte & 0x80) && is_wide_letter(text, at));
}

/* Whether the byte makes one word of its neighbours, as in "B-cell", "I'm", "0.5" and "B.C". */
static bool is_joint_at(Text text, size_t at) {
    const char byte = byte_at(text, at);
    if (byte == ' ' || !is_word_at(text, at + 1) || !is_word_at(text, at - 1))
        return false;
    if ((byte == '.' || byte == ',') && is_digit(text.bytes[at - 1]))
        return is_digit(text.bytes[at + 1]);
    if (byte == '.')
        return !is_word_at(text, at - 2) && !is_word_at(text, at + 2);
    return byte == '-' || byte == '_' || byte == '\'';
}

static bool has_curly_apostrophe_at(Text text, size_t at) {
    return byte_at(text, at) == '\xE2' && text_starts_with(text_after(text, at), "\xE2\x80\x99") &&
           is_word_at(text, at + 3);
}

static bool starts_word(Text text, size_t at) {
    const char before = byte_at(text, at - 1);
    if (!is_word_at(text, at))
        return true;
    return !is_word_at(text, at - 1) && !is_joint_at(text, at - 1) &&
           !(at > 3 && has_curly_apostrophe_at(text, at - 3) && is_word_at(text, at - 4)) &&
           !(is_digit(text.bytes[at]) && (before == '-' || before == '.'));
}

static bool ends_word(Text text, size_t end) {
    return !is_word_at(text, end - 1) || (!is_word_at(text, end) && !is_joint_at(text, end) &&
                                          !has_curly_apostrophe_at(text, end));
}

static Text word_from(Text text, size_t at) {
    size_t end = at;
    while (is_word_at(text, end))
        end++;
    return (Text){text.bytes + at, end - at};
}

/* The word before `*at` in its clause, or an empty one. It moves `*at` to its start. */
static Text take_word_before(Text text, size_t *at) {
    size_t end = *at;
    while (end && text.bytes[end - 1] && strchr(" -_*\"'`([", text.bytes[end - 1]))
        end--;
    for (*at = end; is_word_at(text, *at - 1);)
        --*at;
    return (Text){text.bytes + *at, end - *at};
}

/* As text_among, for `words` in lower case. It is several times as fast. */
static bool is_among(Text word, const char *words) {
    for (const char *at = words; word.size; at++) {
        size_t same = 0;
        while (same < word.size && to_lower(word.bytes[same]) == at[same])
            same++;
        if (same == word.size && at[same] <= ' ')
            return true;
        while (*at > ' ')
            at++;
        if (!*at)
            break;
    }
    return false;
}

/* Answers at a place. */

static bool is_gap(char byte) {
    return byte == ' ' || byte == '_' || byte == '-';
}

static bool is_single_letter(Text key) {
    return key.size == 1 && is_letter(key.bytes[0]);
}

/* "Not spam" is also the label not_spam. */
static bool has_key_at(Text reply, size_t at, Text key) {
    if (key.size > reply.size - at)
        return false;
    for (size_t i = 1; i < key.size; i++) {
        const char ours = key.bytes[i], theirs = reply.bytes[at + i];
        if (to_lower(ours) != to_lower(theirs) &&
            !(i + 1 < key.size && is_gap(ours) && is_gap(theirs)))
            return false;
    }
    return ends_word(reply, at + key.size);
}

/* The longest that starts there, and of those one that is spelt the same; or null. */
static const Answer *answer_at(const Answers *answers, Text reply, size_t at, bool in_sentence) {
    const Answer *best = nullptr;
    for (size_t link = answers->firsts[(unsigned char)reply.bytes[at]]; link;) {
        const Answer *const answer = &answers->items[link - 1];
        const Text key = answer->key;
        link = answer->next;
        if ((in_sentence && is_single_letter(key) && key.bytes[0] != reply.bytes[at]) ||
            !has_key_at(reply, at, key))
            continue;
        if (!best || key.size > best->key.size ||
            (key.size == best->key.size && text_equal(key, (Text){reply.bytes + at, key.size})))
            best = answer;
    }
    return best && starts_word(reply, at) ? best : nullptr;
}

static bool is_negated(Text reply, size_t at) {
    Text word = take_word_before(reply, &at);
    for (size_t i = 0; i < MOST_FILLERS && is_among(word, "a an the be as very really option"); i++)
        word = take_word_before(reply, &at);
    return is_among(word, "not no non never neither nor cannot") ||
           (text_is(word, "t") && at && reply.bytes[at - 1] != ' ');
}

/* Whether a letter is the English word, as in "I cannot" and "A good question". */
static bool is_english(Text reply, size_t at, Text key, bool follows_cue) {
    const char letter = to_lower(key.bytes[0]);
    if (key.size != 1 || (letter != 'a' && letter != 'i') || byte_at(reply, at + 1) != ' ' ||
        !is_word_at(reply, at + 2))
        return false;
    const Text next = word_from(reply, at + 2);
    if (follows_cue)
        return letter == 'i' && is_among(next, "am believe can cannot do don have think would");
    const Text before = take_word_before(reply, &at);
    if (key.bytes[0] == 'A' && before.size) /* the article has a capital only to open a sentence */
        return false;
    return !is_among(next, letter == 'a' ? "is or and because" : "is or") &&
           !is_among(before, "option choice answer");
}

/* The three rules. */

static const Answer *find_whole(const Answers *answers, Text reply) {
    for (size_t at = 0; at < reply.size; at++) {
        const Answer *const answer = answer_at(answers, reply, at, false);
        if (answer) {
            for (at += answer->key.size; at < reply.size && !is_word_at(reply, at);)
                at++;
            return at == reply.size ? answer : nullptr;
        }
        if (is_word_at(reply, at))
            break;
    }
    return nullptr;
}

/* The answer that follows a cue which ends at `at`, past marks and a few words of no weight. */
static const Answer *answer_after(const Answers *answers, Text reply, size_t at, bool is_linked) {
    for (size_t marks = 0, fillers = 0;
         at < reply.size && marks <= MOST_MARKS && fillers <= MOST_FILLERS;) {
        const char byte = reply.bytes[at];
        const Answer *const answer = is_linked && answers->may_start[(unsigned char)byte]
                                         ? answer_at(answers, reply, at, true)
                                         : nullptr;
        if (answer)
            return is_english(reply, at, answer->key, true) ? nullptr : answer;
        const Text word = word_from(reply, at);
        if (!word.size) {
            if (byte == '.' || byte == '?')
                break;
            is_linked |=
                byte == ':' || byte == '=' || byte == '>' || byte == '\n' ||
                (byte == '\xEF' && text_starts_with(text_after(reply, at), "\xEF\xBC\x9A"));
            marks++;
        } else if (is_among(word, "is was be as")) {
            is_linked = true;
        } else if (!is_among(word, "option choice letter would should must will here most likely "
                                   "probably clearly therefore thus text textbf mathrm mathbf")) {
            break;
        }
        fillers += word.size > 0;
        at += MAX(word.size, 1);
    }
    return nullptr;
}

static const Answer *answer_cued_at(const Answers *answers, Text reply, size_t at, const Cue *cue) {
    if (is_word_at(reply, at - 1))
        return nullptr;
    const Text word = word_from(reply, at);
    const Answer *const answer =
        is_among(word, cue->words)
            ? answer_after(answers, reply, at + word.size, cue->needs == NEEDS_NOTHING)
            : nullptr;
    if (!answer)
        return nullptr;
    const Text before = take_word_before(reply, &at);
    return (cue->needs == NEEDS_PRAISE_AND_LINK ? is_among(before, "correct best right final")
                                                : !is_among(before, "wrong incorrect"))
               ? answer
               : nullptr;
}

/* From the end, where a long reply mostly has it. */
static const Answer *find_cued(const Answers *answers, Text reply) {
    for (size_t end = reply.size; end >= CUE_START; end--) {
        const size_t at = end - CUE_START, cue = answers->cues[cue_hash(reply.bytes + at)];
        if (!RARELY(cue))
            continue;
        const Answer *const answer = answer_cued_at(answers, reply, at, &CUES[cue - 1]);
        if (answer)
            return answer;
    }
    return nullptr;
}

static const Answer *find_only(const Answers *answers, Text reply) {
    const Answer *only = nullptr;
    for (size_t at = 0; at < reply.size; at++) {
        if (!RARELY(answers->may_start[(unsigned char)reply.bytes[at]]) ||
            (is_letter(byte_at(reply, at - 1)) && is_letter(reply.bytes[at])))
            continue;
        const Answer *const answer = answer_at(answers, reply, at, true);
        if (!answer)
            continue;
        if (answer != only && !is_english(reply, at, answer->key, false) &&
            !is_negated(reply, at)) {
            if (only)
                return nullptr;
            only = answer;
        }
        at += answer->key.size - 1;
    }
    return only;
}

Text answers_find(const Answers *answers, Text reply, Buffer *scratch) {
    if (answers->folds_unicode) {
        scratch->size = 0;
        unicode_add_folded(scratch, reply);
        reply = buffer_text(scratch);
    }
    const Answer *answer = find_whole(answers, reply);
    if (!answer)
        answer = find_cued(answers, reply);
    if (!answer)
        answer = find_only(answers, reply);
    return answer ? answer->label : text_of("");
}

/* Folding a whole reply is slow, and would lose the case that tells "A" from "a". */
static bool needs_unicode(const Texts *labels) {
    bool needs = false;
    for (const Text *label = labels->items; label < labels->items + labels->count; label++) {
        if (is_single_letter(*label))
            return false;
        for (size_t i = 0; i < label->size; i++)
            needs |= (label->bytes[i] & 0x80) != 0;
    }
    return needs;
}

static void add_answer(Answers *answers, size_t index, Text label) {
    assert(label.size);
    Text key = label;
    if (answers->folds_unicode) {
        Buffer folded = {};
        unicode_add_folded(&folded, label);
        key = arena_copy(&answers->arena, buffer_text(&folded));
        buffer_free(&folded);
    }
    const unsigned char first = (unsigned char)key.bytes[0],
                        other = is_letter(key.bytes[0]) ? first ^ 0x20 : first;
    answers->items[index] = (Answer){label, key, answers->firsts[first]};
    answers->firsts[first] = answers->firsts[other] = index + 1;
    answers->may_start[first] = true;
    answers->may_start[other] |= !is_single_letter(key);
}

Answers *answers_new(const Texts *labels) {
    Answers *const answers = allocate(1, sizeof *answers);
    answers->items = arena_allocate(&answers->arena, labels->count, sizeof *answers->items);
    answers->folds_unicode = needs_unicode(labels);
    for (size_t i = labels->count; i-- > 0;)
        add_answer(answers, i, labels->items[i]);
    for (size_t i = 0; i < COUNT_OF(CUES); i++) {
        assert(!answers->cues[cue_hash(CUES[i].words)]);
        answers->cues[cue_hash(CUES[i].words)] = (unsigned char)(i + 1);
    }
    return answers;
}

void answers_free(Answers *answers) {
    if (answers)
        arena_free(&answers->arena);
    release(answers);
}
