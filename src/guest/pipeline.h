/* In a confined child: parses the snippet, checks its tree, and executes that very tree. */
#pragma once

#include "guest/guest.h"

/* Takes a fixed, harmless text through the same steps, short of executing it. In the server this
 * fills the interpreter's caches; in a waiting child it takes the page faults that the snippet
 * would. */
void pipeline_rehearse(const struct guest *guest, const char *text);

_Noreturn void pipeline_run(const struct guest *guest, const struct confinement *confinement,
                            const struct run_input *input);
