/* Signals as things to be handled between keys, and the one place where a front end sleeps. */
#pragma once

#include "base/error.h"

struct session;

/* From now on SIGINT, SIGTSTP, SIGCONT and SIGWINCH are only noted, as are those that ask for an
 * end. `last_words` is called, in a handler, before a crash. */
void signals_catch(void (*last_words)(void));
/* Whether it has arrived since this was last asked. */
bool signals_take(int number);
/* The signal that asked for an end; -1 if waiting has failed; otherwise 0. */
int signals_ending(void);
/* False if waiting has failed. */
bool signals_check(struct error *error);
/* Stops as Ctrl-Z does, and returns on being continued. */
void signals_suspend(void);

/* Sleeps until a signal, an engine, `fd` (unless it is -1) or the timeout (unless it is -1) calls.
 * Does the work of the engines and the dialogue, and says whether `fd` can be read. */
bool signals_wait(struct session *session, int fd, int timeout_ms);
