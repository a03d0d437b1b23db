/* The import guard, which takes the place of __import__. */
#pragma once

#include "guest/preamble/guard.h"

/* Each returns false with a Python exception set. */
bool imports_prepare(void);
bool imports_arm(void);

/* Borrowed. The snippet's own takes every caller for the snippet; the other asks who is calling. */
PyObject *imports_guard(bool snippets_own);
