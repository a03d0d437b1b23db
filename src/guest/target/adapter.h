/* Imports a target's adapter, and hands it snippets.
 *
 * The import is someone else's code, so it happens here, in a child that is confined and traced,
 * and not in the fork server, which has capabilities. This child then stays as the *resident*: it
 * forks once for each snippet, and its supervisor holds it stopped in between. */
#pragma once

#include "guest/guest.h"

/* The supervisor fills in the input anew for each snippet. */
_Noreturn void adapter_serve(const struct guest *guest, struct run_input *input);
