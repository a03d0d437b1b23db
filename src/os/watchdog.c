#include "os/watchdog.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "os/debug_log.h"
#include "os/remote.h"

#define PATIENCE_TICKS (WATCHDOG_PATIENCE_SECONDS * 1000 / WATCHDOG_TICK_MS)
/* For a child that was told to end, and is removing thousands of files from a slow disk. */
#define ENDING_PATIENCE_FACTOR 8

struct watchdog watchdog_start(pid_t pid, int socket)
{
    const struct timeval tick = {.tv_usec = WATCHDOG_TICK_MS * 1000L};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &tick, sizeof tick);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &tick, sizeof tick);
    return (struct watchdog){.pid = pid, .socket = socket};
}

/* False if it is our child no more: where SIGCHLD is ignored, its id may be another's by now. */
static bool look_at(pid_t pid, siginfo_t *info)
{
    *info = (siginfo_t){0};
    return waitid(P_PID, (id_t)pid, info, WEXITED | WSTOPPED | WNOHANG | WNOWAIT) == 0;
}

void child_continue(pid_t pid)
{
    siginfo_t info;
    if (!look_at(pid, &info) || info.si_code != CLD_STOPPED)
        return;
    debug_log("continues process %d, which was stopped", pid);
    kill(pid, SIGCONT);
}

static bool is_at_work(pid_t pid)
{
    struct buf status = {0};
    proc_read(pid, "status", &status);
    bool works =
        strstr(buf_text(&status), "\nState:\tR") || strstr(buf_text(&status), "\nState:\tD");
    buf_free(&status);
    return works;
}

void watchdog_tick(struct watchdog *watchdog)
{
    siginfo_t info;
    watchdog->silent += watchdog->socket >= 0 || !is_at_work(watchdog->pid) ||
                        ++watchdog->working % ENDING_PATIENCE_FACTOR == 0;
    child_continue(watchdog->pid);
    if (!watchdog_gave_up(watchdog))
        return;
    if (look_at(watchdog->pid, &info)) {
        debug_log("kills process %d, which gives no sign of life", watchdog->pid);
        kill(watchdog->pid, SIGKILL);
    }
    shutdown(watchdog->socket, SHUT_RDWR);
}

bool watchdog_gave_up(const struct watchdog *watchdog)
{
    return watchdog->silent >= PATIENCE_TICKS;
}

bool watchdog_try_reap(const struct watchdog *watchdog)
{
    return waitpid(watchdog->pid, NULL, WNOHANG) != 0 ||
           watchdog->silent >= PATIENCE_TICKS + 1000 / WATCHDOG_TICK_MS;
}

void watchdog_await_end(const struct watchdog *watchdog)
{
    int process = (int)syscall(SYS_pidfd_open, watchdog->pid, 0);
    poll(&(struct pollfd){.fd = process, .events = POLLIN}, 1, WATCHDOG_TICK_MS);
    fd_close(&process);
}
