/* A command: the child becomes its program, in any interpreter's cell. */
#pragma once

#include "guest/server/guest_defence.h"

extern const struct guest_defence command_defence;
