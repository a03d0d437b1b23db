/* Which release of Python the snippets get. A shared library can be updated after the build. */
#pragma once

#define PYTHON_RELEASE_FLAG "--version"

/* Such as "3.11.2". Where the library is shared, the first call asks gauntlet-python. */
const char *python_release(void);
