/* A handout is a jail as a CTF gives it out. This works out the target's file that says the same,
 * which then goes through the loader as any other does. */
#pragma once

#include <jansson.h>

#include "policy/target/target_files.h"

/* Adds the keys of that file to `keys`, all but `name` and `from`, and to `remarks` what could not
 * be understood. `dockerfile` is the name of the one to read, or NULL for the likeliest. */
bool handout_describe(const struct target_files *handout, const char *dockerfile, json_t *keys,
                      struct strlist *remarks, struct error *error);
