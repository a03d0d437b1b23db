/* The reduced cell's containment: compiled-in kernel layers, as strict as `hardened`'s. A run gets
 * both these and its policy's, so that a policy file can only narrow them. */
#pragma once

#include "policy/rules.h"

/* Only the landlock, seccomp and rlimit sections are filled in. */
const struct rules *reduced_cell_rules(void);
