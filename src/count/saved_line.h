/* Takes one line of saved counts apart. Whatever does not make sense clears `sound`. */
#ifndef CMX_COUNT_SAVED_LINE_H
#define CMX_COUNT_SAVED_LINE_H

#include "count/saved.h"

/* The words of a line's key and of its numbers, and whether all that were taken made sense. */
typedef struct {
    Loader *loader;
    Text key, numbers;
    bool sound;
} SavedLine;

Text saved_take_word(SavedLine *line, Text *words);
uint64_t saved_parse_whole(SavedLine *line, Text word, uint64_t most);
uint64_t saved_take_whole(SavedLine *line, Text *words, uint64_t most);
double saved_take_weight(SavedLine *line);
Text saved_take_text(SavedLine *line); /* it lasts until the next is taken */
Id saved_take_label(SavedLine *line, Dictionary *dictionary);
size_t saved_take_name(SavedLine *line, const char *const *names, size_t count);
Id saved_take_row(SavedLine *line);
Id saved_take_stream(SavedLine *line, const Scores *scores);
bool saved_is_finished(SavedLine *line);
Id saved_take_answer(SavedLine *line);

/* Takes the rest of the line, and adds it to `votes`. */
void saved_take_poll(SavedLine *line, Votes *votes);

#endif
