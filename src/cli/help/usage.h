/* --help, made from the command table. */
#pragma once

#include "base/buf.h"
#include "cli/command.h"

void help_overview(struct buf *out);
void help_command(struct buf *out, const struct command *command);
