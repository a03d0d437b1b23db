/* A library that is loaded only when it is needed, so that other commands start without it. */
#pragma once

#include <stdbool.h>

/* Stores the address of one of its functions. False if it has none of that name, or if `library`,
 * which comes from dlopen, is NULL; dlerror then says why. */
bool shared_library_find(void *library, const char *name, void *function_pointer);
