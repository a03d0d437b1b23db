/* Exposure that shows in system calls. A target may hand the snippet to something that the observer
 * cannot see into, such as a pickle or another program, and a library may act for the snippet. So a
 * call that asks about the host or touches it is exposure too, if the control run did not make it.
 */
#pragma once

#include "supervisor/run.h"

/* Whether the filter must stop at this call for that reason alone. */
bool call_asks_about_host(int number);
/* At the start of each traced call. */
void telling_call_began(struct run *run, const struct task *task);
