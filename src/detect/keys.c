#include "detect/keys.h"

#include "base/moment.h"
#include "base/number.h"
#include "detect/header.h"

static bool is_among(Text field, const SampleLine *names) {
    return names && column_named(names, field) != NO_COLUMN;
}

Origin origin_of(Text field, const SampleLine *names) {
    static const char *const NAMES[] = {
        [ORIGIN_FILE] = FILE_KEY, [ORIGIN_LINE] = "@line", [ORIGIN_TIME] = "@time"};
    for (Origin origin = ORIGIN_FILE; origin <= ORIGIN_TIME; origin++)
        if (text_is(field, NAMES[origin]) && !is_among(field, names))
            return origin;
    return ORIGIN_COLUMN;
}

static Step step_of(Text text) {
    enum { MOST_DECIMALS = 15 };
    const double size = number_parse(text);
    double scale = 1;
    for (int decimals = 0; size > 0 && size * scale < 1e15 && decimals <= MOST_DECIMALS;
         decimals++) {
        const double units = round(size * scale), ratio = units / scale;
        if (ratio == size)
            return (Step){.units = units, .scale = scale};
        scale *= 10;
    }
    return (Step){.seconds = moment_step(text)};
}

Key key_parse(Text field, const SampleLine *names) {
    size_t after = field.size;
    while (after && field.bytes[after - 1] != '/')
        after--;
    Key key = {};
    if (after > 1 && !is_among(field, names))
        key.step = step_of(text_after(field, after));
    key.name = key_has_step(&key) ? (Text){field.bytes, after - 1} : field;
    key.origin = origin_of(key.name, names);
    return key;
}

bool keys_are_one_column(const Texts *keys) {
    if (keys->count != 1)
        return false;
    const Key key = key_parse(keys->items[0], nullptr);
    return key.origin == ORIGIN_COLUMN && !key_has_step(&key);
}

bool keys_include(const Texts *keys, const char *field) {
    for (size_t i = 0; i < keys->count; i++)
        if (text_is(keys->items[i], field))
            return true;
    return false;
}
