/* LineAccount: what became of the lines that were read. A zeroed one is empty. */
#ifndef CMX_RECORD_ACCOUNT_H
#define CMX_RECORD_ACCOUNT_H

#include "record/batch.h"
#include "scan/fault.h"

enum { MOST_BAD_LINES_SHOWN = 5, LONGEST_EXCERPT = 200, MOST_COMMENTS_KEPT = 4096 };

typedef struct {
    const char *file;
    uint64_t line; /* or 0, if it has waited in a join */
    Fault fault;
    char excerpt[LONGEST_EXCERPT];
    size_t size;
} BadLine;

typedef struct {
    uint64_t read; /* lines in all; each of the others is in `by_fate` or is `inner` */
    uint64_t by_fate[FATE_COUNT];
    uint64_t inner; /* that go on with a record */

    BadLine bad[MOST_BAD_LINES_SHOWN]; /* the first since they were last taken */
    size_t bad_count;
    BadLine fatal; /* a line after which all would be misread, if its fault is set */

    Dictionary comments; /* the fields of comments that could prove to be labels, a line each */
} LineAccount;

/* Describes a bad line, which is counted apart from this. */
void account_describe(LineAccount *account, const char *file, uint64_t line, Fault fault,
                      Text excerpt);

/* Moves the numbers and the comments of `other` here. */
void account_absorb(LineAccount *account, LineAccount *other);

bool account_balances(const LineAccount *account);

#endif
