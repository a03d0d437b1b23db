/* Works out what the cell needs of an interpreter, and where each part goes. A prefix may be shared
 * with much else, as ~/.local or a conda base is, so no prefix is ever taken whole. */
#pragma once

#include "policy/python/python.h"
#include "policy/python/python_facts.h"

/* NULL if the cell cannot hold it. */
struct python *python_lay_out(const struct python_facts *facts, struct error *error);
