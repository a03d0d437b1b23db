/* The fork server. It is started by a supervisor, inside a cell, with all signals blocked; warms an
 * interpreter; and forks a child for each request. It never sees a snippet, a secret or a result.
 */
#pragma once

#include "guest/guest.h"

/* Before Python starts. */
void server_open(void);
/* Takes the policy from the supervisor, and enters the cell's own bounds. It needs no Python. */
bool server_take_setup(struct guest *guest, struct error *error);
/* Once both are done, and `guest->defence` is set. */
_Noreturn void server_run(struct guest *guest);
/* Tells the supervisor why it cannot go on. */
_Noreturn void server_fail(const struct error *error);
