/* --help, made from the command table. */
#ifndef CLI_HELP_USAGE_H
#define CLI_HELP_USAGE_H

#include "base/buf.h"
#include "cli/command.h"

void help_overview(struct buf *out);
void help_command(struct buf *out, const struct command *command);

#endif
