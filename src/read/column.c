#include "read/column.h"

#include "base/wide.h"

enum { CACHED_WORDS = 1 << 15 };

ALWAYS_INLINE bool recall_words(Column column, size_t count, Memo memo, size_t words,
                                Id *restrict ids) {
    for (size_t row = 0; memo.count * (words + 1) > CACHED_WORDS && row < count; row++) {
        const Text field = column_field(column, row);
        uint64_t loaded[MEMO_MOST_WORDS];
        memo_load(loaded, words, field.bytes, memo_size_code(field.size));
        const MemoSlot *const home = memo_home(&memo, words, loaded);
        PREFETCH(home);
        PREFETCH(&home->key[words - 1]);
    }
    bool all = true;
    UNROLL_TWICE for (size_t row = 0; row < count; row++) {
        const Cut start = column.starts[row * column.stride];
        const MemoSlot *const slot =
            memo_find(&memo, words, column.text + start, start - column.ends[row * column.stride]);
        if (RARELY(!slot)) {
            ids[row] = NO_ID;
            all = false;
        } else {
            ids[row] = slot->id;
        }
    }
    return all;
}

ALWAYS_INLINE bool recall_bytes(Column column, size_t count, const Id *by_byte, Id *restrict ids) {
    Id all = 0;
    UNROLL for (size_t row = 0; row < count; row++) {
        const Text field = column_field(column, row);
        all |= ids[row] = RARELY(field.size != 1) ? NO_ID : by_byte[(unsigned char)field.bytes[0]];
    }
    return all != NO_ID;
}

ALWAYS_INLINE void recall_any(const Column *column, size_t count, const Memo *memo, Id *ids,
                              bool *all) {
    *all = memo->by_byte      ? recall_bytes(*column, count, memo->by_byte, ids)
           : memo->words == 1 ? recall_words(*column, count, *memo, 1, ids)
           : memo->words == 2 ? recall_words(*column, count, *memo, 2, ids)
           : memo->words == 3 ? recall_words(*column, count, *memo, 3, ids)
           : memo->words == 4 ? recall_words(*column, count, *memo, 4, ids)
           : memo->words == 6 ? recall_words(*column, count, *memo, 6, ids)
                              : recall_words(*column, count, *memo, MEMO_MOST_WORDS, ids);
}

BUILD_TWICE(recall, recall_any,
            (const Column *column, size_t count, const Memo *memo, Id *ids, bool *all),
            (column, count, memo, ids, all))

bool column_recall(Column column, size_t count, const Memo *memo, Id *ids) {
    bool all;
    recall(&column, count, memo, ids, &all);
    return all;
}
