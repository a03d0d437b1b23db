#include "console/session/background.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

bool background_start(struct background *background, bool (*work)(void *context), void *context)
{
    pid_t child = fork();
    if (child == 0)
        _exit(work(context) ? 0 : 1);
    background->child = child > 0 ? child : 0;
    return child > 0;
}

bool background_collect(struct background *background, bool wait)
{
    int status = 0;
    pid_t ended = 0;
    while (background->child &&
           (ended = waitpid(background->child, &status, wait ? 0 : WNOHANG)) < 0 && errno == EINTR)
        continue;
    if (ended != 0)
        background->child = 0;
    return ended >= 0 && status == 0;
}
