#include "scan/syntax.h"

static const Syntax *const SYNTAXES[] = {&JSON_SYNTAX, &TABLE_SYNTAX};

const Syntax *syntax_of(Text opening) {
    const Syntax *const *syntax = SYNTAXES;
    while ((*syntax)->recognise && !(*syntax)->recognise(opening))
        syntax++;
    return *syntax;
}
