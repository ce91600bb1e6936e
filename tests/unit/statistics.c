/* The right values come from SciPy and statsmodels. */
#include "metric/statistics.h"
#include "check.h"

TEST(statistics_of_intervals) {
    CHECK(is_near(normal_quantile(0.95), 1.959963984540054, 1e-12));
    CHECK(is_near(wilson_bound(985, 1000, -normal_quantile(0.95)), 0.9753990230730932, 1e-12));
    CHECK(wilson_bound(0, 10, -2) == 0 && wilson_bound(10, 10, 2) == 1);
}

TEST(statistics_of_tests_hold_at_billions) {
    CHECK(is_near(binomial_tail(985, 1000, 0.95), 3.3391954582788926e-09, 1e-9));
    CHECK(is_near(binomial_tail(5000100000, 1e10, 0.5), 0.02275067186046239, 1e-9));
    CHECK(is_near(sign_test(113, 64), 0.00028466004341758566, 1e-9));
    CHECK(sign_test(7, 7) == 1);
}
