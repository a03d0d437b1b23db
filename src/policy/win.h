/* The key `win` of a level or a target: the kinds of breach that count. */
#pragma once

#include "policy/yaml.h"

/* Adds to `win` the bit of each enum breach_kind that the node names. One word stands for a list of
 * itself. */
bool win_read(const struct yaml_tree *tree, const struct yaml_node *list, unsigned *win,
              struct error *error);
/* Fails if no run could make one of these breaches under a defence with or without a flag. */
bool win_check(unsigned win, bool has_flag, struct error *error);
