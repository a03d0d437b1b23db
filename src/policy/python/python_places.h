/* Where a host keeps its interpreters: on PATH, and in the folders of pyenv, uv, conda and mamba.
 */
#pragma once

#include "base/strlist.h"

/* The programs there whose names match a glob such as "python3.10", the preferred one first, and
 * each file only once. A shim on PATH stands for one of the others, and is slow to ask. The caller
 * frees the list. */
struct strlist python_places_find(const char *name, bool with_shims);
