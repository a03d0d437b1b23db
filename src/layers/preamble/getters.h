/* Guards on operator's getters, which read attributes by names that can be built at run time. */
#ifndef LAYERS_PREAMBLE_GETTERS_H
#define LAYERS_PREAMBLE_GETTERS_H

#include "layers/preamble/guard.h"

/* The guard goes into each type, so that it holds however the type was come by. False with a Python
 * exception set. */
bool getters_prepare(void);

#endif
