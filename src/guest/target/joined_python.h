/* Another interpreter, which a target has started to run the snippet in. The supervisor has had the
 * observer loaded into it. It goes on to run its program as usual, and is watched meanwhile. */
#pragma once

#include "guest/guest.h"

/* Just before that program. It leaves no exception set. */
void joined_python_begin(struct guest *guest);
