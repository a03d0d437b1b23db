#include "guest/confine/run_namespaces.h"

#include <fcntl.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/remote.h"

#define IDLE_STACKS 16

static int idle(void *unused)
{
    (void)unused;
    for (;;)
        syscall(SYS_ppoll, NULL, 0, NULL, NULL, 0);
    return 0;
}

/* An idle process shares the server's memory and descriptors, so it costs next to nothing. A run
 * cannot look into it: it has capabilities, and the run has none. Signals sent to it stay pending,
 * as evidence. It needs its stack only until it is in its one call. */
static bool start_idler(int *pidfd)
{
    static _Alignas(16) char stacks[IDLE_STACKS][2 * KIB];
    static size_t next;
    char *top = stacks[next++ % IDLE_STACKS] + sizeof stacks[0];
    int flags = CLONE_VM | CLONE_FILES | CLONE_FS | SIGCHLD | (pidfd ? CLONE_PIDFD : 0);
    return clone(idle, top, flags, NULL, pidfd) > 0;
}

int run_namespaces_open(struct error *error)
{
    int init = -1;
    if (unshare(CLONE_NEWPID) == 0 && start_idler(&init) && start_idler(NULL))
        return init;
    error_set_errno(error, "cannot make a PID namespace for a run");
    return -1;
}

bool run_namespaces_leave(struct error *error)
{
    int own = open("/proc/self/ns/pid", O_RDONLY | O_CLOEXEC);
    bool ok = setns(own, CLONE_NEWPID) == 0 || FAIL_ERRNO(error, "cannot leave a run's namespace");
    fd_close(&own);
    return ok;
}

static bool add(struct message *ready, int fd)
{
    ready->fds[ready->fd_count++] = fd;
    return fd >= 0;
}

static bool mount_all(const struct confinement *confinement)
{
    const unsigned long flags = MS_NOSUID | MS_NODEV;
    char options[96];
    snprintf(options, sizeof options, "mode=1777,size=%llu,nr_inodes=%d",
             (unsigned long long)confinement->limits.of[RESOURCE_TMP_SIZE].figure,
             SCRATCH_FILE_LIMIT + 1);
    return mount("scratch", "/tmp", "tmpfs", flags, options) == 0 &&
           mount("proc", "/proc", "proc", flags | MS_NOEXEC | MS_RDONLY, "subset=pid") == 0;
}

static bool write_decoy(const struct decoy_file *decoy)
{
    unsigned long long random[2];
    char flag[64];
    if (getrandom(random, sizeof random, 0) != sizeof random)
        return false;
    snprintf(flag, sizeof flag, "FLAG{%016llx%016llx}\n", random[0], random[1]);
    const char *text = decoy->text ? decoy->text : flag;
    int fd = open(decoy->path, O_WRONLY | O_CREAT | O_CLOEXEC, decoy->mode & ALLPERMS);
    bool ok = fd >= 0 && fd_write_all(fd, text, strlen(text));
    fd_close(&fd);
    explicit_bzero(flag, sizeof flag);
    explicit_bzero(random, sizeof random);
    return ok;
}

static bool mount_decoy(const struct decoy_file *decoy)
{
    char options[64];
    snprintf(options, sizeof options, "mode=%o,size=1m,nr_inodes=256", decoy->mode & ALLPERMS);
    return mount("decoy", decoy->path, "tmpfs", MS_NOSUID | MS_NODEV | MS_STRICTATIME, options) ==
           0;
}

/* Once all are there, their times are set to zero, so that any read or change shows in them. */
static bool plant_decoys(struct message *ready)
{
    static const struct timespec zero[2];
    const struct decoy_file *end = decoy_files + DECOY_FILE_COUNT;
    for (const struct decoy_file *decoy = decoy_files; decoy < end; decoy++)
        if (decoy->writable && !(S_ISDIR(decoy->mode) ? mount_decoy(decoy) : write_decoy(decoy)))
            return false;
    for (const struct decoy_file *decoy = decoy_files; decoy < end; decoy++)
        if ((decoy->writable && utimensat(AT_FDCWD, decoy->path, zero, 0) != 0) ||
            !add(ready, open(decoy->path, O_PATH | O_CLOEXEC)))
            return false;
    return true;
}

static bool open_listeners(struct message *ready)
{
    const int flags = SOCK_CLOEXEC | SOCK_NONBLOCK;
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(DECOY_PORT), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return add(ready, socket(AF_INET, SOCK_STREAM | flags, 0)) &&
           add(ready, socket(AF_INET, SOCK_DGRAM | flags, 0)) &&
           ioctl(ready->fds[RUN_FD_UDP], SIOCSIFFLAGS, &loopback) == 0 &&
           bind(ready->fds[RUN_FD_TCP], (struct sockaddr *)&address, sizeof address) == 0 &&
           bind(ready->fds[RUN_FD_UDP], (struct sockaddr *)&address, sizeof address) == 0 &&
           listen(ready->fds[RUN_FD_TCP], 16) == 0;
}

bool run_namespaces_enter(const struct confinement *confinement, struct message *ready,
                          struct error *error)
{
    if (unshare(CLONE_NEWNS | (confinement->network ? CLONE_NEWNET : 0)) != 0 ||
        !mount_all(confinement))
        return FAIL_ERRNO(error, "cannot make a run's namespaces and mounts");
    struct proc_path decoy = proc_file(CELL_DECOY_PID, "status");
    return (add(ready, open(decoy.text, O_RDONLY | O_CLOEXEC)) && plant_decoys(ready) &&
            (!confinement->network || open_listeners(ready))) ||
           FAIL_ERRNO(error, "cannot set up a run's decoys");
}
