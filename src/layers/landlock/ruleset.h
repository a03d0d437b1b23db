/* The landlock layer's calls into the kernel. */
#ifndef LAYERS_LANDLOCK_RULESET_H
#define LAYERS_LANDLOCK_RULESET_H

#include "layers/landlock/grants.h"

/* 0 if the kernel has no Landlock, or has it switched off. */
int landlock_kernel_abi(void);

/* Confines the calling thread and what it starts, for good. It needs no_new_privs. A path that does
 * not exist grants nothing. */
bool landlock_confine(const struct rules *rules, const struct places *places, int abi,
                      struct error *error);

#endif
