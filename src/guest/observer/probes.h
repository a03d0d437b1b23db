/* A probe is a program that a library starts by itself while it is being imported, to learn about
 * the host: `uname -p`, `lscpu`. It is not the snippet's doing. */
#pragma once

#include "guest/cpython/cpython.h"

/* For every audit event, before the preamble hears it. Tells the supervisor of a probe. */
void probes_hear(const char *event, PyObject *args);
/* Whether this audit event is the start of one. */
bool probe_starts_with(const char *event, PyObject *args);
