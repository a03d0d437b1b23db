/* A result as a supervisor sends it to its front end, which is the same program. */
#pragma once

#include "model/result.h"

/* Appends it, with U+FFFD for each byte of its strings that is not UTF-8. */
void result_pack(struct buf *out, const struct result *result);
bool result_unpack(const struct buf *bytes, struct result *result, struct error *error);
/* The caller frees the copy. */
void result_copy(struct result *to, const struct result *from);
