/* The source of what is being attacked, as numbered lines: a target's files, or a level's rules. */
#pragma once

#include "console/actions/action.h"

/* The file to show first; NULL if there is none, as under a rule set outside a level. */
const char *source_main_file(const struct session *session);
/* Those that can be asked for by name. A level shows only what its page does. */
void source_list_files(struct strlist *names, const struct session *session);
/* Checks `name`, or with NULL that there is a main file. */
bool source_check_file(const struct session *session, const char *name, struct error *error);
/* Which file an event's `script_line` is in; NULL if it has none. */
const char *source_file_of(const struct session *session, const struct event *event);

/* Appends a line with the file's name, and then one for each of its lines. `marked` is one to
 * point at in the text itself, or 0. */
void source_text(struct buf *out, struct style style, const struct session *session,
                 const char *name, int marked);

/* For the REPL: prints the file in which the last entry was refused, or the one that is named. */
action_fn act_source;
