/* What every defence asks of the interpreter as a whole. */
#pragma once

#include "guest/guest.h"

/* After a fork: `random` reseeds itself, and numpy does not. False with a Python exception set. */
bool interpreter_reseed(const struct guest *guest);
/* Gives both this seed, where they are loaded; 0 leaves them as they are. Sets no exception. */
void interpreter_seed(const struct guest *guest, unsigned seed);

/* Moves the pending Python exception into `error`, after `context`. Always false. */
bool interpreter_failed(struct error *error, const char *context);
