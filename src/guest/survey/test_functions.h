/* Reads a module's tests as pytest would call them: with each row of parameters, and fixtures. */
#pragma once

#include "guest/survey/script_walk.h"

/* After the module's own statements. Returns how many tests it has, apart from any that it calls
 * itself. */
size_t walk_tests(struct script_walk *walk, struct script_scope *module);
