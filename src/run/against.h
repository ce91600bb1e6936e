/* Against: reads the file of --against into a tally of its own.
 *
 * Saved counts, and predictions that are to meet a run which reports as it goes, are read before
 * anything else. Otherwise the predictions are read beside ours, as the meeting asks for them; a
 * regular file is read one stretch ahead, by a thread. The functions do nothing without --against.
 */
#ifndef CMX_RUN_AGAINST_H
#define CMX_RUN_AGAINST_H

#include "record/meeting.h"
#include "run/pass.h"

typedef struct {
    Config config; /* that it is read by */
    Replay file, *truths;
    Loader saved;
    Pass pass;
    Tally *tally;  /* of one of those; null without --against */
    size_t number; /* of the input of ours that it is read for */
    bool is_open, has_ended;
    bool had_trouble;

    bool is_pairing;
    Meeting meeting;
    unsigned traits; /* that say how */
    pthread_t thread;
    bool is_ahead; /* the thread runs */
    ReadOutcome outcome;
} Against;

/* Puts into `ours` what the run is to count and to report by. Neither may move. */
void against_open(Against *against, Config *ours, Replay *truths);
void against_free(Against *against);

/* For each input of ours, between choosing its ids and assigning it. */
void against_meet(Against *against, Pass *ours);

/* After each model of ours. */
void against_end_model(Against *against, const Pass *ours);

/* Makes the rival's tally ready for a report before the end. */
void against_rest(Against *against);

/* The same for the last report. It returns the traits that ours has gained. */
unsigned against_finish(Against *against);

#endif
