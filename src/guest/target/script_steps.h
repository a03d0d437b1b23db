/* Keeps a script's trail (protocol/script_trail.h): its lines, its exceptions and what it executes.
 */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"
#include "protocol/guest_protocol.h"

/* Once the script is compiled. False with a Python exception set. */
bool script_steps_prepare(const struct policy *policy, struct run_input *input, PyObject *code);
/* Once there is an input, and the script is to run. */
void script_steps_begin(void);
/* In its place, if the script is not to run. */
void script_steps_end(void);
/* Code made from the input is about to run. */
void script_steps_note_execution(void);
/* Whether `input()` has raised EOFError. */
bool script_steps_met_end(void);

/* Where a frame is, if that is in the script or a module of its own; otherwise no place. */
struct trail_place script_steps_place(const PyCodeObject *code, int line);
