/* Gives a waiting child its standard input and its files. */
#pragma once

#include "supervisor/run.h"

/* `packed` is from input_pack. Fails the run if a part cannot be put in place. */
void supply_input(struct run *run, const struct buf *packed);
/* A script's standard input is the snippet, so what was given as such is added to that. */
bool supply_input_to_script(struct buf *source, const struct buf *packed, struct error *error);
