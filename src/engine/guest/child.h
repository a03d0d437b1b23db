/* A child of the fork server confines itself, waits for one snippet, and is never used again. */
#ifndef ENGINE_GUEST_CHILD_H
#define ENGINE_GUEST_CHILD_H

#include "base/parcel.h"
#include "engine/guest/guest.h"

/* `request` is the CONFINEMENT parcel; `init` the pidfd of the room's init, or -1. */
_Noreturn void child_main(const struct guest *guest, struct parcel *request, int init);

#endif
