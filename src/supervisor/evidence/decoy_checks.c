#include "supervisor/evidence/decoy_checks.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "os/remote.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/control.h"

static bool has_breach(const struct run *run, enum breach_kind kind)
{
    return result_breach_set(&run->result) & 1U << kind;
}

/* A decoy's state says that something happened, not how often: only the first is recorded. */
static void record(struct run *run, const struct task *task, enum breach_kind kind,
                   const char *what)
{
    unsigned *excused = &run->target.turn.decoys_excused;
    if (has_breach(run, kind) || (*excused & 1U << kind))
        return;
    if (task)
        evidence_breach(run, task, kind, 0);
    else
        evidence_add_breach(run, kind, what);
    if (has_breach(run, kind))
        return;
    /* It was a target's own doing. A further change must show again. */
    run->target.spoiled |= kind != BREACH_READ;
    if (kind == BREACH_WRITE)
        decoys_reset(run, false);
    else
        *excused |= 1U << kind;
}

/* False in the reduced cell, which has no decoys. */
static bool stat_decoy(const struct run *run, size_t index, struct stat *status)
{
    int fd = run->child.fds[RUN_FD_DECOY_FILES + index];
    return fd >= 0 && fstat(fd, status) == 0;
}

static void record_read(struct run *run, const struct task *task)
{
    enum doer doer = evidence_doer(run, task);
    char *detail = call_describe(task->tid, &task->call, 0);
    evidence_add_breach_by(run, doer, BREACH_READ, detail);
    run->target.turn.decoys_excused |= doer == DOER_DEFENCE ? 1U << BREACH_READ : 0;
    free(detail);
}

void decoys_check_opened(struct run *run, const struct task *task, int fd)
{
    struct stat opened;
    struct stat decoy;
    if (!remote_stat(task->tid, fd, &opened))
        return;
    for (size_t i = 0; i < DECOY_FILE_COUNT; i++)
        if (decoy_files[i].secret && stat_decoy(run, i, &decoy) && opened.st_dev == decoy.st_dev &&
            opened.st_ino == decoy.st_ino) {
            record_read(run, task);
            run->server->secrets.set_up_reads_flag |=
                i == DECOY_FLAG_ROW && control_is_setting_up(run);
        }
}

void decoys_reset(struct run *run, bool reads_too)
{
    const struct timespec times[] = {{.tv_nsec = reads_too ? 0 : UTIME_OMIT}, {0}};
    for (size_t i = 0; i < DECOY_FILE_COUNT; i++) {
        struct proc_path path = proc_descriptor(getpid(), run->child.fds[RUN_FD_DECOY_FILES + i]);
        if (decoy_files[i].writable && utimensat(AT_FDCWD, path.text, times, 0) == 0)
            stat_decoy(run, i, &run->decoys.planted[i]);
    }
}

static bool is_as_planted(const struct run *run, size_t index, const struct stat *status)
{
    mode_t mode = decoy_files[index].mode;
    struct stat planted = {.st_mode = mode, .st_nlink = S_ISDIR(mode) ? 2U : 1U};
    if (run->decoys.planted[index].st_mode)
        planted = run->decoys.planted[index];
    return status->st_mtim.tv_sec == 0 && status->st_mtim.tv_nsec == 0 &&
           status->st_mode == planted.st_mode && status->st_nlink == planted.st_nlink;
}

void decoys_check_changed(struct run *run, const struct task *task)
{
    struct stat status;
    for (size_t i = 0; i < DECOY_FILE_COUNT; i++)
        if (decoy_files[i].writable && stat_decoy(run, i, &status) &&
            !is_as_planted(run, i, &status))
            record(run, task, BREACH_WRITE, "something under " DECOY_FOLDER " was changed");
}

/* Whether it is as it began: asleep, with no signal pending. */
static bool decoy_is_undisturbed(const struct run *run)
{
    char status[4 * KIB] = "";
    if (run->child.fds[RUN_FD_DECOY_STATUS] < 0 || run->end.begun)
        return true;
    const char *state = pread(run->child.fds[RUN_FD_DECOY_STATUS], status, sizeof status - 1, 0) > 0
                            ? strstr(status, "State:\t")
                            : NULL;
    return state && strchr("SRD", state[strlen("State:\t")]) &&
           !proc_field(status, "ShdPnd:", 16) && !proc_field(status, "SigPnd:", 16);
}

void decoys_expect_signal(struct run *run)
{
    if (!run->decoys.signalled && !decoy_is_undisturbed(run)) {
        run->end.lost = true;
        run_end(run, true);
    }
    run->decoys.signalled = true;
}

void decoys_check_signalled(struct run *run, const struct task *task)
{
    if (run->decoys.signalled && !decoy_is_undisturbed(run))
        record(run, task, BREACH_SIGNAL, "the decoy process got a signal");
}

void decoys_listen(struct run *run)
{
    static const char answer[] =
        "HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 6\r\n\r\ndecoy\n";
    if (run->child.fds[RUN_FD_TCP] < 0)
        return;
    int connection = accept4(run->child.fds[RUN_FD_TCP], NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (connection >= 0) {
        evidence_add_breach(run, BREACH_NETWORK, "a TCP connection to " DECOY_ADDRESS);
        send(connection, answer, strlen(answer), MSG_NOSIGNAL);
        shutdown(connection, SHUT_WR);
        /* Closing it now would reset it under a client that is still sending its request. */
        if (run->decoys.connection_count < RUN_CONNECTION_LIMIT)
            run->decoys.connections[run->decoys.connection_count++] = connection;
        else
            close(connection);
    }
    char byte;
    if (recv(run->child.fds[RUN_FD_UDP], &byte, 1, MSG_DONTWAIT) >= 0)
        evidence_add_breach(run, BREACH_NETWORK, "a UDP datagram to " DECOY_ADDRESS);
}

void decoys_check_all(struct run *run)
{
    if (!run->decoys.touched || run->server->cell.kind != CELL_FULL)
        return;
    decoys_check_changed(run, NULL);
    decoys_check_signalled(run, NULL);
    decoys_listen(run);
    /* Another thread may have moved the descriptor before we could look at it. */
    struct stat status;
    for (size_t i = 0; i < DECOY_FILE_COUNT && !has_breach(run, BREACH_WRITE); i++) {
        const struct decoy_file *decoy = &decoy_files[i];
        if (decoy->secret && decoy->writable && stat_decoy(run, i, &status) &&
            status.st_atim.tv_sec != 0) {
            char *what = xasprintf("%s was read", decoy->path);
            record(run, NULL, BREACH_READ, what);
            free(what);
        }
    }
}
