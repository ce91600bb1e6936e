/* The rules that find an answer in a reply, a row for each. */
#include "check.h"

#include "detect/answers.h"

typedef struct {
    const char *labels, *reply, *answer;
} Case;

static void check_cases(const Case *cases, size_t count) {
    for (const Case *each = cases; each < cases + count; each++) {
        Texts labels = {};
        for (Text rest = text_of(each->labels); rest.bytes;)
            APPEND(labels) = text_cut(&rest, ',');
        Answers *const answers = answers_new(&labels);
        Buffer scratch = {};
        const Text found = answers_find(answers, text_of(each->reply), &scratch);
        CHECK_THAT(text_is(found, each->answer), "\"%s\" gives \"%.*s\", not \"%s\"", each->reply,
                   (int)found.size, found.bytes, each->answer);
        buffer_free(&scratch);
        answers_free(answers);
        release(labels.items);
    }
}

#define LETTERS "A,B,C,D,I"

TEST(answers_as_whole_replies) {
    static const Case CASES[] = {
        {LETTERS, "b", "B"},        {LETTERS, " **(c).**\n", "C"},
        {LETTERS, "", ""},          {LETTERS, "...", ""},
        {"a,A", "A", "A"},          {"C,C++", "c++", "C++"},
        {"1,-1", "-1", "-1"},       {"0,1", "-1", ""},
        {"0,1,5", "0.5", ""},       {"spam,not_spam", "Not spam.", "not_spam"},
        {"да,нет", "«Нет»", "нет"},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(answers_after_cues) {
    static const Case CASES[] = {
        {LETTERS, "Not C. The answer is (B).", "B"},
        {LETTERS, "The answer is A. No, wait: the answer is D", "D"},
        {LETTERS, "The answer is A because B fails", "A"},
        {LETTERS, "The answer is B. Another option is C.", "B"},
        {LETTERS, "The answer is B, and a wrong answer is C.", "B"},
        {LETTERS, "C fails, so the correct option is D", "D"},
        {LETTERS, "C or D? $\\boxed{\\text{D}}$", "D"},
        {LETTERS, "C fails. <answer>B</answer>", "B"},
        {LETTERS, "{\"why\": \"C fails\", \"final_answer\": \"B\"}", "B"},
        {LETTERS, "C fails.\n### Answer\nB", "B"},
        {LETTERS, "The answer is a mystery", ""},
        {LETTERS, "The answer is not B", ""},
        {LETTERS, "Answer: I cannot say", ""},
        {"good,bad", "It has bad parts. Sentiment: Good", "good"},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(answers_that_are_named_alone) {
    static const Case CASES[] = {
        {LETTERS, "I think B fits, yes, B.", "B"},
        {LETTERS, "A good guess would be C", "C"},
        {LETTERS, "A is right", "A"},
        {LETTERS, "I think A fits", "A"},
        {LETTERS, "A or B", ""},
        {LETTERS, "I cannot help, and I'm sorry. I’d rather not.", ""},
        {LETTERS, "A B-cell, in 40 B.C.", ""},
        {LETTERS, "plan b", ""},
        {"spam,ham", "This isn't spam but ham", "ham"},
        {"spam,ham", "It is not a spam message", ""},
        {"spam,ham", "non-spam", ""},
        {"spam,ham", "No, spam", "spam"},
        {"spam,ham", "A spammer in Birmingham", ""},
        {"spam,not spam", "This is NOT spam.", "not spam"},
        {"caf,tea", "un café", ""},
        {"1,2,10", "I give it 10.", "10"},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

/* The sanitizers see a read past either end. */
TEST(answers_stay_within_any_reply) {
    static const char *const PIECES[] = {"answer", " is ", ":", "A",    "not",  " ",    "-",
                                         ".",      "'",    "1", "\xE2", "\x80", "\x99", "boxed"};
    Text items[] = {text_of("A"), text_of("-1"), text_of("not A")};
    Answers *const answers = answers_new(&(Texts){items, COUNT_OF(items)});
    Buffer reply = {}, scratch = {};
    for (size_t trial = 0; trial < 20000; trial++, reply.size = 0) {
        for (size_t left = 1 + random_below(8); left--;)
            buffer_add_string(&reply, PIECES[random_below(COUNT_OF(PIECES))]);
        char *const exact = memcpy(allocate(reply.size, 1), buffer_string(&reply), reply.size);
        const Text found = answers_find(answers, (Text){exact, reply.size}, &scratch);
        CHECK(!found.size || memchr(exact, text_end(found)[-1], reply.size) ||
              memchr(exact, 'a', reply.size));
        release(exact);
    }
    buffer_free(&reply);
    buffer_free(&scratch);
    answers_free(answers);
}
