/* Which Python a target runs in. */
#pragma once

#include "policy/target/target.h"
#include "policy/yaml.h"

/* `asked`, a value of --python or NULL, comes before the target's file, and that before the look of
 * a script. The tree has no root if there is no such file. */
bool target_python_choose(struct target *target, const struct yaml_tree *tree, const char *asked,
                          struct error *error);
