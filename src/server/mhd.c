#include "server/mhd.h"

#include <dlfcn.h>
#include <string.h>

#define LIBRARY "libmicrohttpd.so.12"

struct mhd mhd;

static bool find(void *library, const char *name, void *function_pointer)
{
    void *found = dlsym(library, name);
    memcpy(function_pointer, &found, sizeof found);
    return found != NULL;
}

bool mhd_load(struct error *error)
{
    void *library = dlopen(LIBRARY, RTLD_NOW);
    bool ok = library != NULL;
#define X(name) ok = ok && find(library, "MHD_" #name, &mhd.name);
    MHD_FUNCTIONS(X)
#undef X
    return ok || FAIL(error,
                      "serve needs libmicrohttpd (on Debian: apt-get install "
                      "libmicrohttpd12): %s",
                      dlerror());
}
