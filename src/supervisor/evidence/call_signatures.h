/* The arguments of every system call, for showing it. */
#pragma once

#include "base/error.h"

/* In the letters of struct call_info. A call that nobody knows has six of `X`. */
const char *call_signature(int number) NEVER_NULL;
