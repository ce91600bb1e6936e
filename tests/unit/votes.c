#include "count/votes.h"
#include "base/text.h"
#include "check.h"

/* The nth of the hashes that meet in poll 7. */
static uint64_t voter(uint64_t n) {
    return hash_word(n + 1) / POLLS * POLLS + 7;
}

TEST(votes_find_a_majority_wherever_it_comes) {
    enum { OTHERS = 1000, HEAVY = 4000 };
    for (uint64_t place = 0; place <= OTHERS; place += OTHERS / 2) {
        Votes votes = {};
        size_t namings = 0;
        for (uint64_t i = 0; i <= OTHERS; i++)
            for (size_t left = i == place ? HEAVY : 1; left--;)
                namings += votes_cast(&votes, voter(i), 1);
        CHECK(namings == 1 && votes_weight(&votes) == HEAVY + OTHERS);
        CHECK(is_near(votes_won(&votes, voter(place)), HEAVY, 0.01));
        CHECK(votes_won(&votes, voter(1)) == 0);
        votes_free(&votes);
    }
}

TEST(votes_give_no_win_to_a_leader_that_only_came_last) {
    Votes votes = {};
    for (uint64_t i = 0; i < 3; i++)
        votes_cast(&votes, voter(i), 100);
    CHECK(votes_lead(&votes, voter(2)) == 100 && votes_won(&votes, voter(2)) == 0);
    CHECK(votes_would_win(&votes, voter(3), 600) && !votes_would_win(&votes, voter(3), 300));
    votes_free(&votes);
}

TEST(votes_name_a_leader_again_once_its_lead_was_gone) {
    Votes votes = {};
    CHECK(votes_cast(&votes, voter(0), 10) && !votes_cast(&votes, voter(1), 10));
    CHECK(votes_lead(&votes, voter(0)) == 0 && votes_cast(&votes, voter(0), 90));
    votes_free(&votes);
}
