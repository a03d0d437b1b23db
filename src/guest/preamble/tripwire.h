/* What the preamble leaves where it removed a name: a key with the same hash, which a lookup of
 * that name must compare itself with. The comparison reports, and says "not equal", so the lookup
 * goes on and fails just as absence would. */
#pragma once

#include "guest/preamble/guard.h"

/* Each returns false with a Python exception set. */
bool tripwire_prepare(void);
/* Takes `name` out of the dictionary, if it is there. When observing, or if the rule is disabled,
 * the name is given `value` instead, unless that is NULL. `detail` is what a lookup reports. */
bool tripwire_plant(PyObject *dict, PyObject *name, PyObject *value, enum rule rule,
                    const char *detail);
/* While true, lookups report nothing. */
void tripwire_hush(bool hushed);
/* The work prints a traceback, or imports what that takes. The lookups that it makes itself find
 * what was taken out of the dictionary. Those that the snippet has arranged, and other threads',
 * still meet the tripwires. Always the same dictionary. */
void tripwire_lend(PyObject *dict, void (*work)(void *context), void *context);
