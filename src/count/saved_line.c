#include "count/saved_line.h"

#include "base/number.h"

Text saved_take_word(SavedLine *line, Text *words) {
    const Text word = words->bytes ? text_cut(words, ' ') : text_of("");
    line->sound = line->sound && word.size;
    return word;
}

uint64_t saved_parse_whole(SavedLine *line, Text word, uint64_t most) {
    uint64_t whole = 0;
    for (size_t i = 0; i < word.size && line->sound; i++) {
        const uint64_t digit = (uint64_t)(word.bytes[i] - '0');
        line->sound = is_digit(word.bytes[i]) && digit <= most && whole <= (most - digit) / 10;
        whole = 10 * whole + digit;
    }
    return line->sound ? whole : 0;
}

uint64_t saved_take_whole(SavedLine *line, Text *words, uint64_t most) {
    return saved_parse_whole(line, saved_take_word(line, words), most);
}

double saved_take_weight(SavedLine *line) {
    const double weight = number_parse(saved_take_word(line, &line->numbers));
    line->sound = line->sound && weight >= 0 && weight < 1e150;
    return weight;
}

static int hex_digit(char byte) {
    return is_digit(byte) ? byte - '0' : byte >= 'A' && byte <= 'F' ? byte - 'A' + 10 : -1;
}

Text saved_take_text(SavedLine *line) {
    const Text word = saved_take_word(line, &line->key);
    Buffer *const label = &line->loader->scratch;
    label->size = 0;
    for (size_t i = text_is(word, "%"); i < word.size && line->sound; i++) {
        const bool escaped = word.bytes[i] == '%';
        line->sound = !escaped || (i + 2 < word.size && hex_digit(word.bytes[i + 1]) >= 0 &&
                                   hex_digit(word.bytes[i + 2]) >= 0);
        if (line->sound)
            buffer_add_byte(label, (char)(escaped ? 16 * hex_digit(word.bytes[i + 1]) +
                                                        hex_digit(word.bytes[i + 2])
                                                  : word.bytes[i]));
        i += escaped ? 2 : 0;
    }
    return buffer_text(label);
}

Id saved_take_label(SavedLine *line, Dictionary *dictionary) {
    return dictionary_intern(dictionary, saved_take_text(line));
}

size_t saved_take_name(SavedLine *line, const char *const *names, size_t count) {
    const Text word = saved_take_word(line, &line->key);
    for (size_t i = 0; i < count; i++)
        if (text_is(word, names[i]))
            return i;
    line->sound = false;
    return 0;
}

Id saved_take_row(SavedLine *line) {
    Tally *const tally = &line->loader->tally;
    const Id group = saved_take_label(line, &tally->vocabulary.groups);
    return tally_row(tally, group, saved_take_label(line, &tally->vocabulary.labels));
}

Id saved_take_stream(SavedLine *line, const Scores *scores) {
    Tally *const tally = &line->loader->tally;
    const Id row = saved_take_row(line);
    if (scores != &tally->confidences.scores)
        return stream_of(row, saved_take_whole(line, &line->key, 1));
    const Id pred = saved_take_label(line, &tally->vocabulary.labels);
    return confidences_stream(pairs_intern(&tally->confidences.keys, row, pred),
                              saved_take_whole(line, &line->key, 1));
}

bool saved_is_finished(SavedLine *line) {
    return line->sound = line->sound && !line->key.bytes && !line->numbers.bytes;
}

Id saved_take_answer(SavedLine *line) {
    if (!text_starts_with(line->key, "%s"))
        return saved_take_label(line, &line->loader->tally.vocabulary.labels);
    const Text word = text_after(saved_take_word(line, &line->key), strlen("%s"));
    line->sound = line->sound && word.size;
    return answer_reaching((unsigned)saved_parse_whole(line, word, REACHES_ALL));
}

void saved_take_poll(SavedLine *line, Votes *votes) {
    const size_t poll = (size_t)saved_take_whole(line, &line->key, POLLS - 1);
    PollSums sums = {saved_take_weight(line)};
    for (size_t bit = 0; bit < POLL_BITS; bit++) {
        sums.ones[bit] = saved_take_weight(line);
        line->sound = line->sound && sums.ones[bit] <= sums.weight;
    }
    if (saved_is_finished(line))
        votes_add_sums(votes, poll, &sums);
}
