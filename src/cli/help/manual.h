/* The manual page, made from the command table. */
#ifndef CLI_HELP_MANUAL_H
#define CLI_HELP_MANUAL_H

#include "base/buf.h"

/* Appends gauntlet(1), in roff. */
void manual_page(struct buf *out);

#endif
