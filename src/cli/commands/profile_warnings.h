/* What `profile check` says of a file that loads: the routes that it leaves open, and the modules
 * that cannot be imported. */
#pragma once

#include "cli/cli.h"

/* Warns on stderr, and gives the routes as JSON. Gives null for a shipped name, which is not
 * searched, and if the search could not be made, which is a warning too. */
json_t *warn_of_routes(struct cli *cli, const char *name, enum policy_kind kind,
                       struct policy *policy);
/* Imports each of its modules. Returns those that fail, each with why; null if none could be tried.
 */
json_t *warn_of_missing_modules(struct cli *cli, const struct profile *profile);
