#include "report/rounding.h"

#include "base/number.h"
#include "base/numeral.h"

#include <math.h>

typedef struct {
    Table whole;
    int digits;
} Rounding;

/* It goes by way of the digits, so that programs get the figure that people see. */
static Value rounded(Value value, int digits) {
    if ((value.kind != VALUE_COUNT && value.kind != VALUE_REAL && value.kind != VALUE_P) ||
        !isfinite(value.number))
        return value;
    const double number = number_parse(text_of(numeral_fixed(value.number, digits).string));
    if (number != 0 || value.kind != VALUE_P)
        value.number = number + 0.0; /* adding zero turns -0 into 0 */
    return value;
}

static void fill_rounded(const Table *table, size_t row, Value *values) {
    const Rounding *const rounding = table->source;
    rounding->whole.fill(&rounding->whole, row, values);
    for (size_t i = table->key_columns; i < table->columns; i++)
        values[i] = rounded(values[i], rounding->digits);
}

typedef struct {
    CellVisitor *visit;
    void *context;
    int digits;
} RoundingVisitor;

static void visit_rounded(void *context, size_t row, size_t column, const Value *value) {
    const RoundingVisitor *const visitor = context;
    const Value cell = rounded(*value, visitor->digits);
    visitor->visit(visitor->context, row, column, &cell);
}

static void visit_rounded_cells(const Table *table, CellVisitor *visit, void *context) {
    const Rounding *const rounding = table->source;
    rounding->whole.visit_cells(&rounding->whole, visit_rounded,
                                &(RoundingVisitor){visit, context, rounding->digits});
}

Table rounding_apply(Arena *arena, const Table *table, int digits) {
    Rounding *const rounding = arena_allocate(arena, 1, sizeof *rounding);
    *rounding = (Rounding){*table, digits};
    Table result = *table;
    result.source = rounding;
    result.fill = fill_rounded;
    result.visit_cells = table->visit_cells ? visit_rounded_cells : nullptr;
    return result;
}
