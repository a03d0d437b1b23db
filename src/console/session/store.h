/* What the console keeps between starts: private files under $XDG_STATE_HOME/gauntlet. Any number
 * of consoles may use them at once. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* The path of a file in the folder, which is made if it is missing. The caller frees it. */
char *store_path(const char *name, struct error *error);
/* Opens `name`.lock and takes it for this process, until the descriptor is closed. -1 if that fails
 * or, without `wait`, if another process has it: errno is then EAGAIN. */
int store_lock(const char *name, bool wait, struct error *error);

/* A journal is a file of JSON Lines that drops its older half when it grows large. */

/* Drops the reference to `record`. */
bool journal_append(const char *name, json_t *record, struct error *error);
/* An array, oldest first, without the lines that are damaged; empty if there is no such file. */
json_t *journal_read(const char *name);
