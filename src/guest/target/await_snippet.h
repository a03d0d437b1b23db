/* A target is loaded once, in a child that is confined and traced, and not in the fork server,
 * which has capabilities. That child then stays as the *resident*: it forks once for each snippet,
 * and its supervisor holds it stopped in between. */
#pragma once

#include "guest/guest.h"

/* Says that the target is loaded, and returns in the process that is to have the snippet. The
 * supervisor has then filled in the input anew. */
void await_snippet(const struct guest *guest, struct run_input *input, bool has_check);
