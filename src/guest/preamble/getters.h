/* Guards on operator's getters, which read attributes by names that can be built at run time. */
#pragma once

#include "guest/preamble/guard.h"

/* The guard goes into each type, so that it holds however the type was come by. False with a Python
 * exception set. */
bool getters_prepare(void);
