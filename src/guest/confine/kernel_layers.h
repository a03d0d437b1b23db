/* Applies the kernel's layers to the calling thread and all that it starts, for good. Landlock and
 * seccomp need no_new_privs. */
#pragma once

#include "layers/landlock/grants.h"
#include "layers/rlimit/limits.h"

/* A path that does not exist grants nothing. */
bool landlock_confine(const struct rules *rules, const struct places *places, int abi,
                      struct error *error);
bool filter_load(const void *program, size_t size, struct error *error);
/* Sets the limits that the kernel enforces, hard and soft. */
bool limits_apply(const struct limits *limits, struct error *error);
/* For the fork server: the cell's maxima, and no core dumps. */
bool ceilings_apply_to_server(struct error *error);
