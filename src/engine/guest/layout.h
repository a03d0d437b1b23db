/* Where this CPython keeps a thread's frames. The only use of its internal headers. */
#ifndef ENGINE_GUEST_LAYOUT_H
#define ENGINE_GUEST_LAYOUT_H

#include "engine/guest/guest.h"

struct frame_layout layout_of_interpreter(PyObject *filename);

#endif
