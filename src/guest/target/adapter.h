/* An adapter as a defence: it is imported, and its functions are called for each snippet. */
#pragma once

#include "guest/server/guest_defence.h"

extern const struct guest_defence adapter_defence;

/* For an adapter in another interpreter too. Calls `check`, which may be NULL, and then `run`,
 * tells what they say, and exits. */
_Noreturn void adapter_hand_over(PyObject *check, PyObject *run, const struct guest *guest,
                                 const struct run_input *input);
