/* The two files that hold what was learnt. */
#pragma once

#include "research/learn/learn.h"

/* The caller frees it. */
char *learnt_path(const char *folder, enum policy_kind file);
/* Fails if saving there would be refused. `how_to_force` is NULL to allow overwriting, and
 * otherwise ends the message. */
bool learnt_check_folder(const struct policy *base, const char *folder, const char *how_to_force,
                         struct error *error);
bool learnt_save(const struct learning *learning, const char *folder, struct error *error);
