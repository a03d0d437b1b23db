/* Whether a peel is what a case expects. */
#pragma once

#include "research/replay/replay.h"

/* Whether the chain, the end and the breaches are as wanted. A rule that an entry names must be
 * among those that denied in its step. */
bool expected_outcome_met(const struct outcome *wanted, const struct peel *peel);

/* The status of a check that ran, had `peel` been its outcome; with the reason unless it passed. */
enum replay_status expected_status(const struct replay_check *check, const struct peel *peel,
                                   struct error *reason);
