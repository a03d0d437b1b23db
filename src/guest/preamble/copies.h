/* Guards for the objects that carry a copy of a guarded attribute, as a wrapper does that wants to
 * pass for its function. The copy may be in the object, in a slot, in its class or behind a
 * property. Under module views, an attribute that holds a module is guarded whatever its name.
 * Failures return false or NULL with a Python exception set. */
#pragma once

#include "guest/preamble/guard.h"

/* `names` is the list of guarded attributes. Looks at every object that there is. */
bool copies_prepare(PyObject *names);
bool copies_arm(void);
/* Looks at the objects that a run has made, if it has imported something since the last look. */
bool copies_refresh(void);

/* What a library that may read a guarded attribute gets for its value, whose reference this takes.
 * Code that would store it under the same name gets it sealed. */
PyObject *copies_hand_to_library(PyObject *name, PyObject *value);
