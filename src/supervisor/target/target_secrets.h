/* The secrets that only a target has: its flag, and a literal in a script. */
#pragma once

#include "supervisor/run.h"

/* These two are the namesakes of defence_ops.h. */
void target_secrets_name(const struct policy *policy, struct secret_values *values);
void target_secrets_plant(struct run *run, const char *source, size_t len);
/* A secret that the input holds has not leaked when it is printed. */
void target_secrets_note_input(struct run *run, const char *source, size_t len);
