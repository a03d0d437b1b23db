/* Has the interpreter stop before each instruction of the snippet's own code, in every thread. */
#pragma once

#include "guest/watch/own_code.h"

/* `own` is NULL for a stop that only cost time. It must leave no exception set. */
typedef void instruction_fn(PyFrameObject *frame, const struct own_code *own);

/* False if the interpreter will not. */
bool instructions_start(instruction_fn *on_instruction);
/* For each code object that becomes the snippet's own. */
void instructions_watch(PyCodeObject *code);
void instructions_stop(void);

/* For every audit event. True if it is one that we caused. */
bool instructions_hear(const char *event);
/* Whether this audit event puts an end to the stops. */
bool instructions_are_displaced_by(const char *event);
