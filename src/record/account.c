#include "record/account.h"

void account_describe(LineAccount *account, const char *file, uint64_t line, Fault fault,
                      Text excerpt) {
    const bool is_fatal = fault == FAULT_OTHER_HEADER && !account->fatal.fault;
    if (!is_fatal && account->bad_count == MOST_BAD_LINES_SHOWN)
        return;
    BadLine *const bad = is_fatal ? &account->fatal : &account->bad[account->bad_count++];
    *bad = (BadLine){file, line, fault, .size = MIN(excerpt.size, LONGEST_EXCERPT)};
    memcpy(bad->excerpt, excerpt.bytes, bad->size);
}

static void move(uint64_t *to, uint64_t *from) {
    *to += *from;
    *from = 0;
}

void account_absorb(LineAccount *account, LineAccount *other) {
    move(&account->read, &other->read);
    move(&account->inner, &other->inner);
    for (Fate fate = FATE_RECORD; fate < FATE_COUNT; fate++)
        move(&account->by_fate[fate], &other->by_fate[fate]);
    if (account->comments.texts.count < MOST_COMMENTS_KEPT)
        release(dictionary_map(&account->comments, &other->comments));
    dictionary_free(&other->comments);
}

bool account_balances(const LineAccount *account) {
    uint64_t total = account->inner;
    for (Fate fate = FATE_RECORD; fate < FATE_COUNT; fate++)
        total += account->by_fate[fate];
    return total == account->read;
}
