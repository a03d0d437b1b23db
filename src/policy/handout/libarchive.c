#include "policy/handout/libarchive.h"

#include <dlfcn.h>

#include "os/shared_library.h"

#define LIBRARY "libarchive.so.13"

struct libarchive libarchive;

bool libarchive_load(struct error *error)
{
    void *library = dlopen(LIBRARY, RTLD_NOW);
    bool ok = true;
#define X(name) ok = ok && shared_library_find(library, "archive_" #name, &libarchive.name);
    LIBARCHIVE_FUNCTIONS(X)
#undef X
    return ok || FAIL(error,
                      "reading an archive needs libarchive (on Debian: apt-get install "
                      "libarchive13): %s",
                      dlerror());
}
