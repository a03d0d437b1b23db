/* A dead entry is one in a list of a profile or a rule set that can never match. An earlier release
 * loaded such files, so they still load; but never in silence. Policies are loaded for flags,
 * headers and reports alike, so one listener hears of all of them. */
#pragma once

#include "base/strlist.h"

typedef void dead_entry_fn(void *context, const char *message);

/* Replaces the process's listener. NULL is none, as at the start. */
void dead_entries_listen(dead_entry_fn *listener, void *context);
/* Gives the listener each of the messages that no listener has had yet. */
void dead_entries_announce(const struct strlist *messages);
