/* Audits: whether the lines so far bear out what was made of an input's opening. */
#ifndef CMX_RUN_AUDIT_H
#define CMX_RUN_AUDIT_H

#include "run/config.h"

/* Each takes a worker that has gathered all the others, and returns false after a complaint. */

/* A key that no line has is a slip, not a model that never answers. */
bool audit_keys(const Worker *worker, bool aloud);

/* A header or a comment may prove to have had labels in it. */
bool audit_skipped_lines(const Worker *worker);

/* Strict spans may prove to be written in two schemes. */
bool audit_scheme(const Worker *worker);

/* For a settled tally in which a word has proved to be among scores. */
bool audit_scores(const Tally *tally, const Config *config);

/* Notes the records that had no partner, or exits if the files cannot belong together. `name` is
 * that of the predictions, or null if there is no doubt which are meant. */
void audit_pairing(const Pairing *pairing, const Schema *predictions, bool is_complete,
                   const char *name);

/* `goes_on` if another run will take up the halves that wait. */
bool audit_late(const Late *late, bool goes_on);

#endif
