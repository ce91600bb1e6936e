/* The sort of classes by keys, against their comparison. */
#include "base/number.h"
#include "check.h"
#include "metric/classes.h"

enum { LABELS = 400, ROUNDS = 60 };

static Text random_label(Arena *arena, const char *start) {
    static const char *const PIECES[] = {
        "0", "00", "1", "9", "12", "1234567", "12345678901234",
        "a", "ab", "-", ".", "/",  ":",       "\xff",
    };
    Text label = text_of(start);
    for (size_t count = random_below(6); count--;)
        label = arena_printf(arena, "%s%s", label.bytes, PIECES[random_below(COUNT_OF(PIECES))]);
    return label;
}

TEST(containers_classes_sort_as_they_compare) {
    static const char *const STARTS[] = {"", "a shared start ", "class 1"};
    for (size_t round = 0; round < ROUNDS; round++) {
        Arena arena = {};
        Label labels[LABELS], *sorted[LABELS];
        for (size_t i = 0; i < LABELS; i++) {
            const Text text = random_label(&arena, STARTS[round % COUNT_OF(STARTS)]);
            labels[i] = (Label){.text = text, .number = number_parse(text)};
            sorted[i] = &labels[i];
        }
        classes_sort(sorted, LABELS);
        for (size_t i = 0; i < LABELS; i++) {
            const Label *const a = sorted[i - (i > 0)], *const b = sorted[i];
            CHECK_THAT(!b->is_seen && classes_compare(a->text, a->number, b->text, b->number) <= 0,
                       "%s before %s", a->text.bytes, b->text.bytes);
            sorted[i]->is_seen = true;
        }
        arena_free(&arena);
    }
}
