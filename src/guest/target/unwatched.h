/* Targets in an interpreter that cannot take the observer, such as Python 2.7 or PyPy. The fork
 * server is the default Python, and its children start that interpreter. The supervisor still sees
 * the kernel's layers, the decoys and the output. */
#pragma once

#include "guest/server/guest_defence.h"

extern const struct guest_defence unwatched_adapter_defence;
extern const struct guest_defence unwatched_script_defence;
