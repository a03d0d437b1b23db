/* Completion for bash, made from the command table. */
#pragma once

#include "base/buf.h"
#include "base/error.h"

/* Appends the script. Fails if the shipped profiles cannot be listed. */
bool completion_script(struct buf *out, struct error *error);
