/* What `profile check` says about the routes that a user's own file leaves open. */
#pragma once

#include "cli/cli.h"

/* Warns on stderr, and gives the routes as JSON. Gives null for a shipped name, which is not
 * searched, and if the search could not be made, which is a warning too. */
json_t *warn_of_routes(struct cli *cli, const char *name, enum policy_kind kind,
                       struct policy *policy);
