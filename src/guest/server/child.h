/* A child of the fork server confines itself, waits for one snippet, and is never used again. */
#pragma once

#include "guest/guest.h"
#include "os/message.h"

/* `request` is the CONFINEMENT message; `init` the pidfd of the run's init, or -1. */
_Noreturn void child_main(const struct guest *guest, struct message *request, int init);
