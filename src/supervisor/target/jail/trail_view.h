/* A script's trail, laid over its outlines, for one turn. A turn lasts from one reading of the
 * input to the next, or to the script's end. The trail comes from the cell, so it may hold
 * anything. */
#pragma once

#include "model/jail_traits.h"
#include "protocol/script_trail.h"

struct trail_view {
    const struct script_trail *trail;
    const struct outline *outlines[TRAIL_FILE_LIMIT]; /* the first is never NULL */
    uint32_t since;                                   /* the tick at which the turn began */
};

/* The functions that give a statement give NULL if there is none. */

const struct statement *view_statement(const struct trail_view *view, struct trail_place place);
/* The latest tick at which it began to run; 0 if it has not in this turn. */
uint32_t view_reached(const struct trail_view *view, const struct statement *statement);
/* The first tick at which its line ran, in any turn; 0 if it never has. */
uint32_t view_first_reached(const struct trail_view *view, const struct statement *statement);
/* Whether the body of this head ran, the last time that the head did. */
bool view_entered(const struct trail_view *view, const struct statement *head);
/* Whether it ran at any time in this turn. */
bool view_ever_entered(const struct trail_view *view, const struct statement *head);
/* Of the statements from `from` to just before `end`, the one that ran last. Unless `traits` is 0,
 * only those with one of these count. */
const struct statement *view_latest(const struct trail_view *view, const struct statement *from,
                                    const struct statement *end, unsigned traits);
/* The same, among all of the script's own file. */
const struct statement *view_latest_in_script(const struct trail_view *view, unsigned traits);
