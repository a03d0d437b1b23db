/* A script's objects are finalised at its end, which takes a collection. That would write to every
 * page that holds an object, and so copy it. So the objects that are older than the run are frozen,
 * until something asks the collector for them, as many ways out of a jail do. */
#pragma once

#include <stdbool.h>

/* False with a Python exception set. */
bool old_objects_freeze(void);
