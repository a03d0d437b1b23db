/* An argument that names either a profile or a rule set. */
#pragma once

#include "cli/cli.h"

/* Loads a shipped name or a file of either kind, and says which it was. The policy's other half
 * comes from the shared flags. The caller releases it. */
struct policy *policy_name_load(struct cli *cli, const char *name, enum policy_kind *kind);
