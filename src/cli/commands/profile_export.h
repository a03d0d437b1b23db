/* `profile export`: what it takes to run `serve` in a container. */
#pragma once

#include "cli/cli.h"

extern const struct flag export_flags[];

/* Prints the policy's deployment in the --format asked for, and returns the exit status. */
int export_policy(struct cli *cli, const struct policy *policy);
