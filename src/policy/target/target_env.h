/* The variables that a target's file gives its runs. */
#pragma once

#include "policy/target/target.h"

/* Fails, and says why, for one that would disturb the cell or could have no effect. */
bool target_env_check(const char *name, bool is_command, struct error *error);
bool target_env_add(struct target *target, const char *name, const char *value,
                    struct error *error);
/* NULL if it has none of that name. */
const char *target_env_value(const struct target *target, const char *name);
