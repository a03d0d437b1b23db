/* New expectations for a case, from what it did in a replay. */
#pragma once

#include "research/replay/replay.h"

enum revise_status {
    REVISE_OK,
    REVISE_REFUSED, /* it proves nothing, varies, or gets through hardened and is no known gap */
    REVISE_UNSEEN,  /* this host cannot show all that the case does */
};

/* Fills `revised` with a copy of the case in which each expectation that failed, or was missing,
 * is what happened, unless its set is frozen. Its snippet is still the old text. Free it whatever
 * the status. */
enum revise_status revise_case(const struct replay_case *replayed, struct payload *revised,
                               struct error *why);

/* Works out a case's new entry in a baseline, which need prove nothing, and may be partial. The
 * caller frees its `out` whatever the status. */
enum revise_status revise_entry(const struct replay_case *replayed, struct expectation *entry,
                                struct error *why);
