#include "os/python_release.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "config.h"
#include "os/install.h"

static void ask_guest(char *answer, size_t size)
{
    char *guest = install_guest_path(INSTALLED_GUEST, IGNORE_ERROR);
    int ends[2] = {-1, -1};
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    bool started =
        guest && pipe2(ends, O_CLOEXEC) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
        posix_spawn(&child, guest, &actions, NULL,
                    (char *[]){guest, (char[]){PYTHON_RELEASE_FLAG}, NULL}, (char *[]){NULL}) == 0;
    fd_close(&ends[1]);
    ssize_t len = started ? TEMP_FAILURE_RETRY(read(ends[0], answer, size - 1)) : 0;
    answer[len > 0 ? len : 0] = '\0';
    answer[strspn(answer, "0123456789.")] = '\0';
    fd_close(&ends[0]);
    if (started)
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    posix_spawn_file_actions_destroy(&actions);
    free(guest);
}

/* A guest that cannot be asked cannot run a snippet either, and the run says why. */
const char *python_release(void)
{
    static char answer[32];
    static bool asked = PYTHON_IS_STATIC;
    if (!asked)
        ask_guest(answer, sizeof answer);
    asked = true;
    return *answer ? answer : PYTHON_RELEASE;
}
