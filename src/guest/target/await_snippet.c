#include "guest/target/await_snippet.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>

#include "guest/server/python_state.h"
#include "protocol/notice.h"

/* Each fork returns in the parent only when its snippet has had its verdict. */
void await_snippet(const struct guest *guest, struct run_input *input, bool has_check)
{
    PyOS_BeforeFork();
    notice_send(NOTICE_LOADED, &(struct event){.column = has_check}, NULL);
    if (!input->target.in_fork) {
        PyOS_AfterFork_Parent();
        return;
    }
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    /* Its forks share these flags with it. */
    int flags[STDERR_FILENO + 1];
    for (int fd = 0; fd <= STDERR_FILENO; fd++)
        flags[fd] = fcntl(fd, F_GETFL);
    pid_t pid;
    while ((pid = fork()) > 0) {
        waitpid(pid, NULL, 0);
        for (int fd = 0; input->target.restores_flags && fd <= STDERR_FILENO; fd++)
            fcntl(fd, F_SETFL, flags[fd]);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    /* What follows may run the target's code, so it is part of the snippet's run. */
    notice_await_input(NOTICE_WAITING, input);
    if (pid < 0)
        PyOS_AfterFork_Parent();
    else
        PyOS_AfterFork_Child();
    if (!interpreter_reseed(guest))
        PyErr_Clear();
}
