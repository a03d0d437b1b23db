/* Where this CPython keeps a thread's frames. The only use of its internal headers. */
#pragma once

#include "guest/guest.h"

struct frame_layout layout_of_interpreter(PyObject *filename);
