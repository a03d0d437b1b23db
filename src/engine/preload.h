/* Some packages take far longer to import than to use. A snippet that imports one runs in a fork
 * server that has run the package's script from profiles/preload. Which server that is depends on
 * the request alone, and so no verdict depends on what ran before. */
#pragma once

#include "engine/engine.h"

/* The packages for this request, as run_settings.preload. */
unsigned preload_for(const struct request *request);
/* Appends the text of each one's script, with a NUL after it. */
bool preload_read_scripts(unsigned packages, struct buf *scripts, struct error *error);
