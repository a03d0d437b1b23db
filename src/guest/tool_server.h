/* A fork server whose children answer for the Python tools in guest/tools, and run no snippet. No
 * other server loads the tools, or can import them. */
#pragma once

#include "guest/server/guest_defence.h"

/* The tools' bytecode, in a file that the build makes. So a cell needs no file of theirs, and no
 * start waits for a compiler. */
extern const struct _frozen frozen_tools[];

extern const struct guest_defence tool_server;
