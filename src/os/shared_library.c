#include "os/shared_library.h"

#include <dlfcn.h>
#include <string.h>

bool shared_library_find(void *library, const char *name, void *function_pointer)
{
    void *found = library ? dlsym(library, name) : NULL;
    memcpy(function_pointer, &found, sizeof found);
    return found != NULL;
}
