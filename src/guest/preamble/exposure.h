/* Which members of an allowed module a snippet may have. The ast layer and the module views ask the
 * same question here, so that they agree. */
#pragma once

#include <Python.h>

#include "policy/policy.h"

enum exposure {
    EXPOSURE_OPEN,
    EXPOSURE_BLOCKLISTED, /* on the profile's or the rule set's blocklist */
    EXPOSURE_MODULE,      /* a module that the snippet may not import */
    EXPOSURE_UNLISTED,    /* outside the submodules that the profile allows of its package */
    EXPOSURE_PRIVATE,     /* a private name, or the module's loader, path, spec or builtins */
    EXPOSURE_DANGEROUS,   /* defined by one of `modules.dangerous`, or a removed builtin */
};

/* `module` is a dotted name. `value` is the member, or NULL where it is not loaded: then only the
 * names are judged. Runs no Python code and sets no exception. */
enum exposure exposure_of(const struct policy *policy, const char *module, const char *member,
                          PyObject *value);
/* Whether the value would be EXPOSURE_DANGEROUS as a member. */
bool exposure_is_dangerous(const struct policy *policy, PyObject *value);
