/* The distributions behind intervals and tests. */
#ifndef CMX_METRIC_STATISTICS_H
#define CMX_METRIC_STATISTICS_H

/* The z for which `confidence` of a normal distribution lies between -z and z. */
double normal_quantile(double confidence);

/* One end of Wilson's interval for a proportion: `z` is negative for the lower. */
double wilson_bound(double successes, double trials, double z);

/* One end of Newcombe's score interval for an AUC: `z` is negative for the lower. */
double newcombe_bound(double auc, double positives, double negatives, double z);

/* The chance of `successes` or more. */
double binomial_tail(double successes, double trials, double chance);

/* The exact two-sided test of whether two counts differ. */
double sign_test(double a, double b);

/* The chance of `hits` or more of the `marked` among `drawn` of `total`. It is taken as 1 unless
 * that is more than expected. */
double fisher_tail(double hits, double drawn, double marked, double total);

/* Of a positive number. Unlike cbrt, it has the same last bit under every libc. */
double cube_root(double number);

#endif
