/* Runs a target's script as `python3 SCRIPT` would, with the snippet as its standard input. */
#pragma once

#include "guest/guest.h"

/* It keeps `target.script_line` of the input up to date. */
_Noreturn void script_run(const struct guest *guest, struct run_input *input);
