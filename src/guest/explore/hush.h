/* Keeps a target's guards from hearing of the search, and from ending the process during it. */
#pragma once

#include "guest/cpython/cpython.h"

/* Before any code of the target's runs, since the audit hooks that it adds must be wrapped. */
void hush_prepare(void);
/* While it is on, those hooks are not called, and os._exit raises an exception. */
void hush_set(bool on);
bool hush_is_on(void);
