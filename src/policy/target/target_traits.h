/* The keys of a target's file that say how its runs are to be judged: `language`, `expression`,
 * `win` and `peelable`. */
#pragma once

#include "policy/target/target.h"
#include "policy/yaml.h"

/* Once the target's kind is known. */
bool target_traits_read(struct target *target, const struct yaml_tree *tree, struct error *error);
