/* Writes the target's file for a target that has none: a handout, or a script by itself. */
#pragma once

#include "policy/target/target.h"

/* Each sets the target's `text`. This one reads the handout at its `path` into `handout`, and adds
 * its `remarks`. */
bool target_infer_from_handout(struct target *target, struct target_files *handout,
                               struct error *error);
void target_infer_from_script(struct target *target, const char *name);

/* Takes a placeholder that is written into the target's files for its `secret`. If its
 * `text` was inferred, that says so too. */
void target_infer_secret(struct target *target, bool is_inferred);
