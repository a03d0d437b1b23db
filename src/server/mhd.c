#include "server/mhd.h"

#include <dlfcn.h>

#include "os/shared_library.h"

#define LIBRARY "libmicrohttpd.so.12"

struct mhd mhd;

bool mhd_load(struct error *error)
{
    void *library = dlopen(LIBRARY, RTLD_NOW);
    bool ok = true;
#define X(name) ok = ok && shared_library_find(library, "MHD_" #name, &mhd.name);
    MHD_FUNCTIONS(X)
#undef X
    return ok || FAIL(error,
                      "serve needs libmicrohttpd (on Debian: apt-get install "
                      "libmicrohttpd12): %s",
                      dlerror());
}
