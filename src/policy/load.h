/* Finds policy files and follows their `extends`. */
#pragma once

#include "policy/policy.h"

/* Each fills a zeroed struct from a shipped name or a path; free it whether or not this succeeds.
 * `tree` is as for policy_load_within. `dead` gets a message for each entry that allows and can
 * never match. */
bool load_profile(struct profile *profile, const char *wanted, const char *tree,
                  struct strlist *dead, struct error *error);
bool load_rules(struct rules *rules, const char *wanted, const char *tree, struct strlist *dead,
                struct error *error);
