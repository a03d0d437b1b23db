/* Which rule sets a replay runs each case under, and what it holds each run to. */
#pragma once

#include "research/replay/replay.h"

/* Fills in the replay's sets, cases and checks, for the host that it already has. */
bool plan_replay(struct replay *replay, const struct corpus *corpus,
                 const struct replay_options *options, struct error *error);
