#include "supervisor/tracing/redirect.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/remote.h"
#include "supervisor/tracing/registers.h"

/* Below the stack pointer, what the stopped function may be using. */
#define RED_ZONE 128

static bool host_has(const char *path)
{
    const char *name = path + strlen("/tmp") + strspn(path + strlen("/tmp"), "/");
    char *first = xmemdup(path, (size_t)(name - path) + strcspn(name, "/"));
    struct stat status;
    bool has = *name && (lstat(first, &status) == 0 || errno != ENOENT);
    free(first);
    return has;
}

bool redirect_paths(const struct run *run, struct task *task)
{
    uint64_t below = 0;
    for (int nth = 0, at; (at = call_argument(&task->call, 'p', nth)) >= 0; nth++) {
        char path[PATH_MAX];
        if (!remote_string(task->tid, task->call.args[at], path) || !path_is_within(path, "/tmp") ||
            host_has(path))
            continue;
        char *instead = xasprintf("%s%s", run->confinement.scratch, path + strlen("/tmp"));
        size_t size = strlen(instead) + 1;
        below = (below ? below : registers_stack_pointer(task->tid) - RED_ZONE) - size;
        if (remote_write(task->tid, below, instead, size)) {
            task->replaced[at] = task->call.args[at];
            task->call.args[at] = below;
            registers_set_argument(task->tid, at, below, false);
        }
        free(instead);
    }
    return below != 0;
}

void redirect_undo(struct task *task)
{
    for (int at = 0; at < (int)ARRAY_LEN(task->replaced); at++) {
        if (task->replaced[at])
            registers_set_argument(task->tid, at, task->replaced[at], true);
        task->replaced[at] = 0;
    }
}
