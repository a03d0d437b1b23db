/* A script as a defence: it runs as `python3 SCRIPT` would, with the snippet as its standard input.
 */
#pragma once

#include "guest/server/guest_defence.h"

extern const struct guest_defence script_defence;

/* The parts that a script in another interpreter needs too. */

/* Puts the flag in its places, and links to the script's neighbours in the working folder. */
bool script_furnish(const struct guest *guest, const struct confinement *confinement,
                    struct error *error);
/* For each snippet, which the supervisor has written to the standard input. */
void script_rewind_input(const struct run_input *input);
