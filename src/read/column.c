#include "read/column.h"

ALWAYS_INLINE bool recall(Column column, size_t count, const Memo *shared, size_t words,
                          Id *restrict ids) {
    Id all = 0;
    for (size_t row = 0; row < count; row++)
        all |= ids[row] = memo_find(shared, words, column_field(column, row));
    return all != NO_ID;
}

bool column_recall(Column column, size_t count, const Memo *memo, Id *ids) {
    switch (memo->words) {
    case 1:
        return recall(column, count, memo, 1, ids);
    case 2:
        return recall(column, count, memo, 2, ids);
    case 4:
        return recall(column, count, memo, 4, ids);
    default:
        return recall(column, count, memo, MEMO_MOST_WORDS, ids);
    }
}
