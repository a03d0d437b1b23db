/* Connects our standard streams to one piped run of a script. The cell gets a pipe of ours, never
 * the user's terminal or socket. Bytes pass as they are, but are escaped on their way to a
 * terminal. */
#pragma once

#include "engine/engine.h"

/* Blocks until the run has ended and its output is written; the request needs no snippet, but a
 * timeout. `heard` gets the start of the input. It fails if standard output is closed, or takes
 * nothing for as long as that timeout. Free the result either way. */
bool relay_run(struct engine *engine, const struct request *request, struct result *result,
               struct buf *heard, struct error *error);
