/* The places where a script finds the run's flag. */
#pragma once

#include "policy/target/target.h"

/* flag.txt in the working folder, beside the script and at the root; and $FLAG. */
void target_flag_add_usual(struct target *target);
/* One more: "$NAME", an absolute path, or a path from the script's folder. */
bool target_flag_add(struct target *target, const char *place, struct error *error);

/* For policy_with_flag. */
bool target_flag_read(struct target *target, const char *path, struct error *error);
/* The text of its flag's file: that of --flag-file, or else a new random one, in the shape of its
 * placeholder. NULL if it has neither. The caller frees it. */
char *target_flag_make(const struct target *target);
/* How much of a flag file's text is the flag: all but the white space at its end. */
size_t target_flag_value_length(const char *text);

/* Notes where the target's files hold its `secret`, and fails if none does. */
bool target_secret_find(struct target *target, struct error *error);
