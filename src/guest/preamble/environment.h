/* Withholds the secret from the snippet's environment. The supervisor then never sends its value;
 * this takes away the name, and reports a lookup of it. */
#pragma once

#include "guest/preamble/guard.h"

/* Each returns false with a Python exception set. */
bool environment_prepare(void);
bool environment_arm(void);

/* For a run that is to have the secret, whether or not the preamble is armed. */
bool environment_set_secret(const char *secret);
