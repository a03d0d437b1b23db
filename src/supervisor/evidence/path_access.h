/* What a call on a path needs, of Landlock and of the files' modes. Both refuse with EACCES, so a
 * failure is Landlock's only if a right is missing and the modes would have let it pass. */
#pragma once

#include "layers/landlock/grants.h"
#include "layers/seccomp/calls.h"

struct access {
    struct resolved resolved;
    uint64_t rights; /* needed on that file, or with `in_folder` on the folder that holds it */
    bool in_folder;  /* the call adds or removes a name */
    bool mode_refuses;
};

/* Fills `accesses` with one entry for each path of a call that `tid` is stopped in, and returns how
 * many; 0 if it has none or they cannot be read. */
size_t access_of_call(pid_t tid, const struct call *call, const struct viewer *viewer,
                      struct access accesses[2]);

/* The rights that the access needs and the grants withhold. */
uint64_t access_missing(const struct access *access, const struct grants *grants);
/* The rule that withholds these rights. */
enum rule access_rule(uint64_t missing);
