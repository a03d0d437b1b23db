/* What the rows of all targets share. An order may take three steps, each a start of its own:
 * loading the target, a control run, and the snippet. Each function does what defence_ops.h says of
 * its namesake. */
#pragma once

#include "supervisor/run.h"

#define ANY_TARGET_OPS                                                                             \
    .confines_itself = true, .has_resident = true, .has_control_run = true, .suits = target_suits, \
    .deliver = target_deliver

bool target_accepts(const struct fork_server *server, const struct order *order,
                    struct error *error);
bool target_suits(const struct run *run, const struct order *order);
void target_deliver(struct run *run, const struct order *order, const char *source, size_t len,
                    const struct buf *given);
bool target_conclude(struct run *run);
/* `inner` are the layers that it has inside the interpreter. */
unsigned target_absent_layers(const struct run *run, unsigned inner);
