#include "detect/fields.h"

#include "base/glyph.h"

enum { MOST_SHOWN_COLUMNS = 12, NONE = -1, SEVERAL = -2 };

typedef struct {
    Layout *layout;
    const Sample *sample;
    const Header *header;
    const SchemaOptions *request;
    Buffer *why;
} Chooser;

static bool is_json(const Chooser *chooser) {
    return chooser->sample->dialect.syntax == SYNTAX_JSON;
}

static Text last_key(Text path) {
    Text key = path;
    while (path.bytes)
        key = text_cut(&path, '.');
    return key;
}

Meaning pick_meaning(const Layout *layout, Text name) {
    return name_meaning(layout->dialect.syntax == SYNTAX_JSON ? last_key(name) : name);
}

/* Ends a message with the columns that there are, and returns false. */
static bool show_columns(const Chooser *chooser, const char *remedy) {
    const Sample *const sample = chooser->sample;
    const SampleLine *line = &sample->lines[0];
    while (line + 1 < sample->lines + sample->line_count && !line_fits(line, sample->width))
        line++;
    if (chooser->header->found)
        line = &chooser->header->names;
    buffer_add_string(chooser->why, is_json(chooser) ? " (the keys are" : " (the columns are");
    /* A log may open with other events, whose keys would crowd the rest out. */
    const bool latest_only = is_json(chooser) && line->count > MOST_SHOWN_COLUMNS;
    size_t count = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)line->count && count < MOST_SHOWN_COLUMNS; i++) {
        if (latest_only && !sample_field(&sample->lines[sample->line_count - 1], i).size)
            continue;
        buffer_add_string(chooser->why, count++ ? ", " : " ");
        if (!is_json(chooser))
            buffer_printf(chooser->why, "%td ", i + 1);
        buffer_printf(chooser->why, "\"%s\"", glyph_shown(sample_field(line, i)).string);
    }
    buffer_printf(chooser->why, "%s); %s", count < line->count ? ", ..." : "", remedy);
    return false;
}

static Pick pick_column(const Chooser *chooser, ptrdiff_t index) {
    const Text name = sample_field(&chooser->header->names, index);
    return (Pick){.used = true, .index = index, .name = arena_copy(&chooser->layout->arena, name)};
}

static bool pick_given(const Chooser *chooser, Text field, Pick *pick) {
    const ptrdiff_t width = (ptrdiff_t)chooser->sample->width;
    ptrdiff_t index = column_named(&chooser->header->names, field);
    if (is_json(chooser) && index < 0 && !field_number(field, &index)) {
        /* A log may open with other events. */
        *pick = (Pick){.used = true, .index = width, .name = field};
        chooser->layout->unseen_path = field;
        return true;
    }
    const bool numbered = !is_json(chooser) && field_number(field, &index);
    if (numbered ? index >= width || index < -width
                 : column_named(&chooser->header->names, field) < 0) {
        buffer_printf(chooser->why, "there is no field \"%s\"", glyph_shown(field).string);
        return show_columns(chooser, is_json(chooser)
                                         ? "JSON fields go by name"
                                         : "choose among those, or set the separator with -d");
    }
    *pick = pick_column(chooser, index);
    return true;
}

bool column_is_picked(const Layout *layout, const Sample *sample, ptrdiff_t column) {
    for (size_t role = 0; role < layout->picks.count; role++) {
        const Pick *const pick = &layout->picks.items[role];
        if (pick->used &&
            (pick->index == column || pick->index + (ptrdiff_t)sample->width == column))
            return true;
    }
    return false;
}

static bool is_taken(const Chooser *chooser, ptrdiff_t column) {
    return column_is_picked(chooser->layout, chooser->sample, column);
}

/* A JSON array or object stands for all of its members. */
static bool pick_members(const Chooser *chooser, Text parent) {
    bool any = false;
    for (ptrdiff_t i = 0; is_json(chooser) && i < (ptrdiff_t)chooser->sample->width; i++) {
        const Text path = sample_field(&chooser->header->names, i);
        if (path.size > parent.size && path.bytes[parent.size] == '.' &&
            text_equal((Text){path.bytes, parent.size}, parent)) {
            APPEND(chooser->layout->picks) = pick_column(chooser, i);
            chooser->layout->family = parent;
            any = true;
        }
    }
    return any;
}

static bool pick_probs(const Chooser *chooser) {
    Picks *const picks = &chooser->layout->picks;
    for (Text rest = chooser->request->fields[ROLE_PROBS]; rest.bytes;) {
        const Text item = text_cut(&rest, ',');
        Text upper = item;
        const Text lower = text_cut(&upper, '-');
        ptrdiff_t first, last = (ptrdiff_t)chooser->sample->width - 1;
        Pick pick;
        if (upper.bytes && field_number(lower, &first) &&
            (!upper.size || field_number(upper, &last))) {
            if (!pick_given(chooser, lower, &pick) ||
                (upper.size && !pick_given(chooser, upper, &pick)))
                return false;
            for (ptrdiff_t i = first; i <= last; i++)
                if (upper.size || !is_taken(chooser, i))
                    APPEND(*picks) = pick_column(chooser, i);
        } else if (!pick_members(chooser, item)) {
            if (!pick_given(chooser, item, &pick))
                return false;
            APPEND(*picks) = pick;
        }
    }
    if (picks->count >= ROLE_PROBS + 2)
        return true;
    buffer_add_string(chooser->why, "--probs needs a column for each of two or more classes");
    return show_columns(chooser, "for one score use -f TRUE,SCORE");
}

/* The free column with this meaning, or NONE or SEVERAL. Top-level JSON keys hide deeper ones. */
static ptrdiff_t column_meaning(const Chooser *chooser, Meaning meaning, bool deep) {
    ptrdiff_t found = NONE;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)chooser->header->names.count; i++) {
        const Text name = sample_field(&chooser->header->names, i);
        const bool is_deep = is_json(chooser) && last_key(name).size < name.size;
        if (is_deep == deep && pick_meaning(chooser->layout, name) == meaning &&
            !is_taken(chooser, i))
            found = found == NONE ? i : SEVERAL;
    }
    return found;
}

/* Tries the meanings in turn, up to MEANS_NOTHING. */
static ptrdiff_t first_meaning(const Chooser *chooser, const Meaning *meanings) {
    for (int deep = 0; deep <= is_json(chooser); deep++)
        for (const Meaning *meaning = meanings; *meaning; meaning++) {
            const ptrdiff_t column = column_meaning(chooser, *meaning, deep);
            if (column != NONE)
                return column;
        }
    return NONE;
}

static ptrdiff_t known_column(const Chooser *chooser, Role role) {
    static const Meaning TRUTH[] = {MEANS_TRUTH, MEANS_LABEL, MEANS_NOTHING};
    Meaning pred[] = {MEANS_PREDICTION, MEANS_SCORE, MEANS_NOTHING, MEANS_NOTHING, MEANS_NOTHING};
    if (chooser->request->kind == TASK_SCORES) {
        pred[0] = MEANS_SCORE;
        pred[1] = MEANS_PREDICTION;
    }
    /* A submission often copies the gold file's header. */
    if (chooser->request->part == PART_REST) {
        pred[2] = MEANS_LABEL;
        pred[3] = MEANS_TRUTH;
    }
    return first_meaning(chooser, role == ROLE_TRUTH ? TRUTH : pred);
}

/* Counts the columns that have no role yet and are not just padding, and gives the first. */
static size_t free_columns(const Chooser *chooser, ptrdiff_t *first) {
    const Sample *const sample = chooser->sample;
    size_t count = 0;
    for (ptrdiff_t i = (ptrdiff_t)sample->width - 1; i >= 0; i--) {
        bool filled = sample->width <= 2;
        for (size_t row = chooser->header->line; row < sample->line_count && !filled; row++)
            filled = line_fits(&sample->lines[row], sample->width) &&
                     sample_field(&sample->lines[row], i).size;
        if (filled && !is_taken(chooser, i)) {
            *first = i;
            count++;
        }
    }
    return count;
}

/* Whether a column that is merely left over can be the truth or the prediction. */
static bool suits(const Chooser *chooser, Pick pick, Role role) {
    const Meaning meaning = pick_meaning(chooser->layout, pick.name), hint = name_hint(pick.name);
    const bool is_index = chooser->header->found && pick.index == 0 && !pick.name.size;
    return meaning != MEANS_CONFIDENCE && meaning != MEANS_ID && !is_index &&
           hint != (role == ROLE_TRUTH ? MEANS_PREDICTION : MEANS_TRUTH) &&
           !(chooser->layout->order == ORDER_KNOWN_NAMES &&
             text_among(pick.name, "correct is_correct"));
}

static bool pick_unnamed(const Chooser *chooser, const bool *needed) {
    Pick *const picks = chooser->layout->picks.items;
    Role roles[2];
    size_t wanted = 0;
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++)
        if (needed[role] && !picks[role].used)
            roles[wanted++] = role;
    if (!wanted)
        return true;
    ptrdiff_t column = 0;
    const size_t available = free_columns(chooser, &column);
    if (available < wanted) {
        buffer_add_string(chooser->why, "a record needs a truth and a prediction");
        return show_columns(chooser,
                            "set the separator with -d, or give the truth with --truth FILE");
    }
    bool settled = available == wanted && !(is_json(chooser) && wanted == 2);
    for (size_t i = 0; settled && i < wanted; i++) {
        free_columns(chooser, &column);
        picks[roles[i]] = pick_column(chooser, column);
    }
    const Pick first = picks[ROLE_TRUTH], second = picks[ROLE_PRED];
    if (wanted == 2 && !(suits(chooser, first, ROLE_TRUTH) && suits(chooser, second, ROLE_PRED))) {
        picks[ROLE_TRUTH] = second;
        picks[ROLE_PRED] = first;
        chooser->layout->order = ORDER_KNOWN_NAMES;
    }
    for (size_t i = 0; i < wanted; i++)
        settled = settled && suits(chooser, picks[roles[i]], roles[i]);
    if (settled)
        return true;
    buffer_add_string(chooser->why, "cannot tell which fields are the truth and the prediction");
    return show_columns(chooser,
                        available > 3 && !is_json(chooser)
                            ? "choose them with -f TRUE,PRED, or a score per class with --probs"
                            : "choose them with -f TRUE,PRED");
}

static void pick_id(const Chooser *chooser) {
    Pick *const id = &chooser->layout->picks.items[ROLE_ID];
    ptrdiff_t column = column_meaning(chooser, MEANS_ID, false);
    for (ptrdiff_t i = 0; column == NONE && i < (ptrdiff_t)chooser->header->names.count; i++)
        if (name_is_id(sample_field(&chooser->header->names, i)) && !is_taken(chooser, i))
            column = i;
    if (column >= 0)
        *id = pick_column(chooser, column);
}

bool picks_choose(Layout *layout, const Sample *sample, const Header *header,
                  const SchemaOptions *request, Buffer *why) {
    const Chooser chooser = {layout, sample, header, request, why};
    for (Role role = ROLE_TRUTH; role < ROLE_PROBS; role++)
        APPEND(layout->picks) = (Pick){0};
    for (Role role = ROLE_TRUTH; role < ROLE_PROBS; role++)
        if (request->fields[role].size &&
            !pick_given(&chooser, request->fields[role], &layout->picks.items[role]))
            return false;
    const bool has_probs = request->fields[ROLE_PROBS].size;
    if (has_probs && !pick_probs(&chooser))
        return false;

    Pick *const picks = layout->picks.items;
    const bool needed[] = {[ROLE_TRUTH] = request->part != PART_REST,
                           [ROLE_PRED] = request->part != PART_TRUTH && !has_probs};
    for (Role role = ROLE_TRUTH; role <= ROLE_PRED; role++) {
        if (!needed[role] || picks[role].used)
            continue;
        const ptrdiff_t column = known_column(&chooser, role);
        if (column == SEVERAL) {
            buffer_printf(why, "several fields could be the %s",
                          role == ROLE_TRUTH ? "truth" : "prediction");
            return show_columns(&chooser, "choose with -f TRUE,PRED");
        }
        if (column != NONE) {
            picks[role] = pick_column(&chooser, column);
            layout->order = ORDER_KNOWN_NAMES;
        } else if (layout->order == ORDER_GIVEN) {
            layout->order = ORDER_ASSUMED;
        }
    }
    if (request->part != PART_WHOLE)
        pick_id(&chooser);
    return pick_unnamed(&chooser, needed);
}
