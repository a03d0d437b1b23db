/* Guards on operator's getters, which read attributes by names that can be built at run time. */
#ifndef GUEST_PREAMBLE_GETTERS_H
#define GUEST_PREAMBLE_GETTERS_H

#include "guest/preamble/guard.h"

/* The guard goes into each type, so that it holds however the type was come by. False with a Python
 * exception set. */
bool getters_prepare(void);

#endif
