/* Guards in the attributes that lead from ordinary objects to the interpreter's internals. */
#ifndef LAYERS_PREAMBLE_ATTRIBUTES_H
#define LAYERS_PREAMBLE_ATTRIBUTES_H

#include "layers/preamble/guard.h"

/* Wraps their descriptors in the interpreter's own types. False with a Python exception set. */
bool attributes_prepare(void);

#endif
