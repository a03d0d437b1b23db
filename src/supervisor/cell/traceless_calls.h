/* The system calls whose effects end with the processes that made them. An adapter's namespaces are
 * used again only after a snippet that made no other call, so a call that is missing here costs
 * time, and never carries anything over. */
#pragma once

#include "layers/seccomp/calls.h"

/* `self` is the caller's process id, as it sees it. */
bool call_is_traceless(const struct call *call, pid_t self);
/* Whether that holds for any arguments, so that the call needs no stop. */
bool call_is_always_traceless(int number);
