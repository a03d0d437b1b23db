/* Where this CPython keeps a thread's frames. The only use of its internal headers. */
#ifndef GUEST_FRAME_LAYOUT_H
#define GUEST_FRAME_LAYOUT_H

#include "guest/guest.h"

struct frame_layout layout_of_interpreter(PyObject *filename);

#endif
