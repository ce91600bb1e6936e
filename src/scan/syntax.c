#include "scan/syntax.h"

static const Syntax *const SYNTAXES[] = {&JSON_SYNTAX, &TABLE_SYNTAX};

const Syntax *syntax_of(Text opening) {
    for (size_t i = 0; i < COUNT_OF(SYNTAXES); i++)
        if (SYNTAXES[i]->recognise && SYNTAXES[i]->recognise(opening))
            return SYNTAXES[i];
    return &TABLE_SYNTAX;
}
