/* What the rows of all targets share. An order may take three steps, each a start of its own:
 * loading the target, a control run, and the snippet. Each function does what defence_ops.h says of
 * its namesake. */
#pragma once

#include "supervisor/run.h"
#include "supervisor/target/control.h"
#include "supervisor/target/target_cell.h"
#include "supervisor/target/target_secrets.h"

#define ANY_TARGET_OPS                                                                             \
    .confines_itself = true, .has_resident = true, .has_control_run = true,                        \
    .guest = INSTALLED_OBSERVER, .room = target_cell_room, .furnish = target_cell_furnish,         \
    .start_server = target_cell_start_server, .name_secrets = target_secrets_name,                 \
    .plant_secrets = target_secrets_plant, .suits = target_suits, .deliver = target_deliver

bool target_accepts(const struct fork_server *server, const struct order *order,
                    struct error *error);
bool target_suits(const struct run *run, const struct order *order);
void target_deliver(struct run *run, const struct order *order, const char *source, size_t len,
                    const struct buf *given);
bool target_conclude(struct run *run);
/* `inner` are the layers that it has inside the interpreter. */
unsigned target_absent_layers(const struct run *run, unsigned inner);
