/* How the cell is known to differ from where a target is deployed. Every result says so. */
#pragma once

#include "supervisor/fork_server.h"

void caveats_add(const struct fork_server *server, struct result *result);
/* Names the packages that the target lacks, and how to get them; NULL if it lacks none. */
const char *caveats_of_packages(const struct fork_server *server);
