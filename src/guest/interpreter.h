/* Starts CPython and warms it. */
#pragma once

#include "guest/guest.h"

/* As `python3 -I -B -u -X utf8` would. Unbuffered, so that output before a time-out is kept. */
bool interpreter_start(const char *prefix, struct error *error);
/* Imports the profile's modules and builds the layers' tables. */
bool interpreter_warm(struct guest *guest, struct error *error);

/* After a fork: `random` reseeds itself, and numpy does not. False with a Python exception set. */
bool interpreter_reseed(const struct guest *guest);
/* Gives both this seed, where they are loaded; 0 leaves them as they are. Sets no exception. */
void interpreter_seed(const struct guest *guest, unsigned seed);

/* Moves the pending Python exception into `error`, after `context`. Always false. */
bool interpreter_failed(struct error *error, const char *context);
