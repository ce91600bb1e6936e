#include "scan/fault.h"

const char *fault_message(Fault fault) {
    static const char *const MESSAGES[] = {
        [FAULT_NONE] = "no fault",
        [FAULT_FEW_FIELDS] = "too few fields",
        [FAULT_MANY_FIELDS] =
            "too many fields; quote a field that holds the separator, or set it with -d",
        [FAULT_COMMENT] = "has a record's labels, but another number of fields",
        [FAULT_LONG_RECORD] = "a record longer than the limit of 16 MiB",
        [FAULT_LONG_LABEL] = "a label longer than the limit of 4 KiB; -f chooses other fields",
        [FAULT_OPEN_QUOTE] = "a quote that is never closed",
        [FAULT_LONE_QUOTE] =
            "a lone quote swallows lines that look like records; write it as \"\"\"\"",
        [FAULT_TORN_LINE] = "the last line has no end, and its last field looks cut short",
        [FAULT_KEY_TWICE] = "a chosen key occurs twice",
        [FAULT_OTHER_KEY] = ("its truth or prediction has another key than in the opening lines; "
                             "give the files separately, or choose with -f"),
        [FAULT_NOT_JSON] = "not a whole JSON object",
        [FAULT_INNER_JSON] = "the JSON inside a string is not a whole object",
        [FAULT_DEEP_JSON] = "JSON nested deeper than the limit of 256",
        [FAULT_NESTED_VALUE] =
            "an array or object where a value should be; -f takes a path such as a.b or a.0",
        [FAULT_NOT_LIST] = "not a list, as in the opening lines; write one label as [\"a\"]",
        [FAULT_LIST_OPEN] = "a list that is never closed",
        [FAULT_LIST_QUOTE] = "a quote in a list that is never closed",
        [FAULT_LIST_ITEMS] = "a list with a comma, a quote or a bracket missing or out of place",
        [FAULT_LIST_NESTED] = "a list or object where a label should be",
        [FAULT_LIST_SHORTENED] = "a list that was shortened with ...; write it out in full",
        [FAULT_LIST_LENGTH] = "a list whose length is not the number of classes",
        [FAULT_NOT_ONE_LABEL] = "one class is wanted, but none or several are given",
        [FAULT_NOT_SINGLE] =
            "a list of none or several after lists of one; --sets , reads them all as sets",
        [FAULT_INDICATOR] = "a class is marked with something other than 0 or 1",
        [FAULT_SCORE] = "the score is not a number; -l reads labels instead",
        [FAULT_WEIGHT] = "the weight is not a number from 0 to 1e100",
        [FAULT_WEIGHT_COMMA] =
            "the weight's comma may mark thousands or decimals; remove it, or make it a point",
        [FAULT_TIME] = "the time is neither like 2026-03-02T05:00:00+01:00 nor a Unix time",
        [FAULT_NO_TIME] = "@time needs a time like 2026-03-02 05:00:00 at the start of the line",
        [FAULT_KEY_NUMBER] =
            "the key of -g is no number of up to 15 digits; a step of time has a unit, as in 1h",
        [FAULT_KEY_COMMA] =
            "the key's comma may mark thousands or decimals; remove it, or make it a point",
        [FAULT_NEW_CLASS] =
            "--probs has a class here that the opening lines lack; list every class",
        [FAULT_OTHER_HEADER] =
            "a header with its columns in another order; give the files separately",
        [FAULT_ID_WAITS] = "a line with this id is still waiting for its other half",
        [FAULT_TAG] = "a tag is neither O nor like B-PER; without --spans, tags are plain labels",
        [FAULT_TAG_COUNT] = "the lists of tags differ in length",
        [FAULT_SENTENCE_WEIGHT] = "the weight differs from that of its sentence's first token",
    };
    return MESSAGES[fault];
}
