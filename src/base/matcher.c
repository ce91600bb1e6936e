#include "base/matcher.h"

enum { BYTES = 256, MOST_LINKS = 64, MOST_GROUPS_TRIED = 9, STEPS_PER_BYTE = 16 };

typedef struct ChainLink {
    bool takes[BYTES];
    size_t least, most;
} ChainLink;

/* Past the bracket expression at `at`, or null if it has a collating element. */
static const char *bracket_end(const char *at) {
    at += 1 + (at[1] == '^');
    for (at += *at == ']'; *at != ']'; at++) {
        if (!*at || (*at == '[' && (at[1] == '.' || at[1] == '=')))
            return nullptr;
        if (*at == '[' && at[1] == ':') {
            const char *const close = strstr(at + 2, ":]");
            if (!close)
                return nullptr;
            at = close + 1;
        }
    }
    return at + 1;
}

/* Past what stands for one byte at `at`, or null if something else is there. */
static const char *atom_end(const char *at) {
    if (*at == '[')
        return bracket_end(at);
    if (*at == '\\')
        return at[1] && strchr(".[]()*+?{}|^$\\sSwW", at[1]) ? at + 2 : nullptr;
    return strchr("()*+?{|^$", *at) ? nullptr : at + 1;
}

/* Asks libc, so that the two cannot read a class or a range differently. */
static bool learn_bytes(ChainLink *link, Text atom, Buffer *scratch) {
    if (atom.size == 1 && *atom.bytes != '.')
        return link->takes[(unsigned char)*atom.bytes] = true;
    regex_t regex;
    scratch->size = 0;
    buffer_add(scratch, atom);
    if (regcomp(&regex, buffer_string(scratch), REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    for (int byte = 1; byte < BYTES; byte++)
        link->takes[byte] = regexec(&regex, (char[]){(char)byte, 0}, 0, nullptr, 0) == 0;
    regfree(&regex);
    return true;
}

/* Returns what follows the link, or null if none is there. */
static const char *read_link(Matcher *matcher, const char *at) {
    const char *const end = atom_end(at);
    ChainLink link = {};
    if (!end || matcher->links.count == MOST_LINKS ||
        !learn_bytes(&link, text_between(at, end), &matcher->string))
        return nullptr;
    link.least = *end != '*' && *end != '?';
    link.most = *end == '*' || *end == '+' ? SIZE_MAX : 1;
    APPEND(matcher->links) = link;
    return end + (link.least != link.most);
}

/* Groups change nothing in a chain, since none may repeat. */
static bool read_chain(Matcher *matcher, const char *at) {
    size_t depth = 0;
    bool has_group = false;
    matcher->starts_text = *at == '^';
    for (at += matcher->starts_text; at && *at && strcmp(at, "$") != 0;) {
        if (*at == '(') {
            if (!depth++ && !has_group)
                matcher->group_start = matcher->links.count;
            at++;
        } else if (*at == ')' && depth) {
            if (!--depth && !has_group)
                matcher->group_end = matcher->links.count;
            has_group |= !depth;
            at++;
        } else {
            at = read_link(matcher, at);
        }
    }
    if (!has_group)
        matcher->group_end = matcher->links.count;
    matcher->ends_text = at && *at;
    return at && matcher->links.count;
}

bool matcher_init(Matcher *matcher, const char *pattern, Buffer *why) {
    *matcher = (Matcher){};
    const int error = regcomp(&matcher->regex, pattern, REG_EXTENDED);
    if (error) {
        char reason[200];
        regerror(error, &matcher->regex, reason, sizeof reason);
        buffer_add_string(why, reason);
        return false;
    }
    matcher->is_chain = read_chain(matcher, pattern);
    return true;
}

void matcher_free(Matcher *matcher) {
    regfree(&matcher->regex);
    buffer_free(&matcher->string);
    release(matcher->links.items);
}

typedef struct {
    const Matcher *matcher;
    const unsigned char *bytes;
    size_t size;
    int64_t steps_left;            /* going back and forth could take for ever */
    size_t starts[MOST_LINKS + 1]; /* of each link, and then the end */
} ChainSearch;

static bool follow_chain(ChainSearch *search, size_t number, size_t at) {
    const Matcher *const matcher = search->matcher;
    for (; number < matcher->links.count; number++) {
        const ChainLink *const link = &matcher->links.items[number];
        const size_t most = MIN(link->most, search->size - at);
        size_t count = 0;
        while (count < most && link->takes[search->bytes[at + count]])
            count++;
        search->steps_left -= (int64_t)count + 1;
        if (count < link->least || search->steps_left < 0)
            return false;
        search->starts[number] = at;
        for (; count > link->least; count--)
            if (follow_chain(search, number + 1, at + count))
                return true;
        at += count;
    }
    search->starts[number] = at;
    return !matcher->ends_text || at == search->size;
}

/* False if it gave up. */
static bool capture_by_chain(const Matcher *matcher, Text text, Text *captured) {
    const ChainLink *const first = matcher->links.items;
    ChainSearch search;
    search.matcher = matcher;
    search.bytes = (const unsigned char *)text.bytes;
    search.size = text.size ? strnlen(text.bytes, text.size) : 0;
    search.steps_left = STEPS_PER_BYTE * (int64_t)(search.size + MOST_LINKS);
    for (size_t at = 0; at <= (matcher->starts_text ? 0 : search.size); at++) {
        if (first->least && (at == search.size || !first->takes[search.bytes[at]]))
            continue;
        if (follow_chain(&search, 0, at)) {
            *captured = text_between(text.bytes + search.starts[matcher->group_start],
                                     text.bytes + search.starts[matcher->group_end]);
            break;
        }
    }
    return search.steps_left >= 0;
}

Text matcher_capture(Matcher *matcher, Text text) {
    Text captured = text_of("");
    if (matcher->is_chain && capture_by_chain(matcher, text, &captured))
        return captured;
    regmatch_t groups[1 + MOST_GROUPS_TRIED];
    const size_t count = MIN(matcher->regex.re_nsub, MOST_GROUPS_TRIED);
    matcher->string.size = 0;
    buffer_add(&matcher->string, text);
    if (regexec(&matcher->regex, buffer_string(&matcher->string), 1 + count, groups, 0) == 0)
        for (size_t i = count > 0; i <= count; i++)
            if (groups[i].rm_so >= 0)
                return text_between(text.bytes + groups[i].rm_so, text.bytes + groups[i].rm_eo);
    return text_of("");
}
