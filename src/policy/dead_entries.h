/* A dead entry is one in a list of a profile or a rule set that can never match. In a list that
 * refuses, it leaves a hole, and the file does not load. In one that allows, the file loads, as it
 * did in earlier releases; but never in silence. Policies are loaded for flags, headers and reports
 * alike, so one listener hears of all of them. */
#pragma once

#include "policy/schema.h"

typedef void dead_entry_fn(void *context, const char *message);

/* Frees the suspects. Fails if one that refuses is dead, and adds a message to `warnings` for the
 * other dead ones. */
bool dead_entries_judge(struct suspects *suspects, struct strlist *warnings, struct error *error);

/* Replaces the process's listener. NULL is none, as at the start. */
void dead_entries_listen(dead_entry_fn *listener, void *context);
/* Gives the listener each of the messages that no listener has had yet. */
void dead_entries_announce(const struct strlist *messages);
