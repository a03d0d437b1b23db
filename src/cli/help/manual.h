/* The manual page, made from the command table. */
#pragma once

#include "base/buf.h"

/* Appends gauntlet(1), in roff. */
void manual_page(struct buf *out);
