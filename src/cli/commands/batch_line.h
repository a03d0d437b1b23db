/* One line of `batch`'s input, as a request. */
#pragma once

#include "cli/cli.h"
#include "policy/policy_cache.h"

/* Fills `request` from the command's flags and the line's keys. It points to `snippet`, which the
 * caller frees either way, and to a policy that is valid until the cache is next used. */
bool batch_line_request(struct cli *cli, struct policy_cache *policies, json_t *line,
                        struct request *request, struct snippet *snippet, struct error *error);
