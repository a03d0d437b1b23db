/* Gives a waiting child its standard input and its files. */
#pragma once

#include "supervisor/run.h"

/* `packed` is from input_pack. Fails the run if a part cannot be put in place. */
void supply_input(struct run *run, const struct buf *packed);
/* A script's standard input is the snippet, so what was given as such is added to that. */
bool supply_input_to_script(struct buf *source, const struct buf *packed, struct error *error);
/* A new descriptor of the run's standard input, to send to its child. */
int supply_stdin_for_child(struct run *run);
/* For a defence that reads the snippet there. Fails the run if it cannot. */
void supply_snippet_as_stdin(struct run *run, const char *snippet, size_t len);
