/* The pane with the jail's source, in which the tests that fired are marked. On a level it is the
 * level's pane, and the goal comes first. */
#pragma once

#include "console/actions/action.h"
#include "console/screen/pager.h"

/* Zero-initialise it. */
struct source_pane {
    char *file;        /* on show; NULL if there is none */
    size_t first_line; /* of the pager, that has the file's first */

    /* What the pager was made for. */
    struct policy *policy;
    uint64_t play_version;
};

/* Makes the text again if the target or the level has changed, and says whether it did. */
bool source_pane_refresh(struct source_pane *pane, struct pager *pager,
                         const struct session *session);
/* Marks the lines of a run's events. It goes to that of `followed`, in whichever file that is,
 * unless that is NULL. */
void source_pane_mark(struct source_pane *pane, struct pager *pager, const struct session *session,
                      const struct peel *peel, const struct event *followed);
void source_pane_free(struct source_pane *pane);

/* `value`: whether it is the level that is asked for, from its top. */
action_fn ui_source;
