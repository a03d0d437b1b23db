/* --stdin and --file. */
#pragma once

#include "cli/cli.h"

/* Reads what they name into `cli->input`. */
bool input_flags_read(struct cli *cli);
