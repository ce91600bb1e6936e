/* Runs commands in a scratch directory. */
#ifndef CMX_LAWS_SHELL_H
#define CMX_LAWS_SHELL_H

/* Runs `command` into the files "out" and "err", and returns its status as a shell would. One that
 * hangs is killed. */
int shell_run(const char *command);

/* Makes a directory and enters it. */
void shell_enter(const char *directory);

/* Goes up from `directory`, and removes it with its files unless it is kept. */
void shell_leave(const char *directory, bool keep);

#endif
