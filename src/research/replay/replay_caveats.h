/* What a replay that has passed still leaves open. */
#pragma once

#include "research/replay/replay.h"

/* Fails, with the cause, if it checked too little to end with status 0. */
bool replay_is_conclusive(const struct replay *replay, struct error *error);
/* Why it may mislead. The caller frees the list. */
struct strlist replay_warnings(const struct replay *replay);
/* How many of its cases passed by reaching a decoy with every layer on. */
size_t replay_accepted_escapes(const struct replay *replay);
