/* Tracebacks that quote the snippet. The interpreter's own hooks look for source in a file. */
#ifndef ENGINE_GUEST_TRACEBACK_H
#define ENGINE_GUEST_TRACEBACK_H

#include "engine/guest/guest.h"

/* In the fork server, before `threading` is imported. False with a Python exception set. */
bool traceback_prepare(void);
/* The source must last as long as the process. */
void traceback_set_source(const char *source);
/* Writes it to sys.stderr. */
void traceback_show(PyObject *error);

#endif
