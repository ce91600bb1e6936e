#include "scan/syntax.h"

const Syntax *const SYNTAXES[] = {&JSON_SYNTAX, &LOGFMT_SYNTAX, &TABLE_SYNTAX, nullptr};

const Syntax *syntax_named(Text name) {
    for (size_t i = 0; SYNTAXES[i]; i++)
        if (text_is(name, SYNTAXES[i]->name))
            return SYNTAXES[i];
    return &TABLE_SYNTAX;
}

const Syntax *syntax_of(Text opening) {
    for (size_t i = 0; SYNTAXES[i]; i++)
        if (SYNTAXES[i]->recognise && SYNTAXES[i]->recognise(opening))
            return SYNTAXES[i];
    return &TABLE_SYNTAX;
}
