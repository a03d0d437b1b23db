#include "supervisor/evidence/write_span.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "os/remote.h"

struct descriptor_state {
    uint64_t position;
    bool appends;
};

static struct descriptor_state state_of(pid_t tid, int fd)
{
    struct buf info = {0};
    char *name = xasprintf("fdinfo/%d", fd);
    proc_read(tid, name, &info);
    struct descriptor_state state = {proc_field(buf_text(&info), "pos:", 10),
                                     proc_field(buf_text(&info), "flags:", 8) & O_APPEND};
    buf_free(&info);
    free(name);
    return state;
}

uint64_t descriptor_position(pid_t tid, int fd, uint64_t size)
{
    struct descriptor_state state = state_of(tid, fd);
    return state.appends ? size : state.position;
}

static uint64_t bytes_in_vector(const struct task *task)
{
    struct iovec parts[IOV_MAX];
    size_t count = (unsigned)task->call.args[2];
    uint64_t total = 0;
    if (count <= IOV_MAX &&
        remote_read(task->tid, task->call.args[1], parts, count * sizeof *parts))
        while (count > 0)
            total += (uint32_t)parts[--count].iov_len;
    return total;
}

/* A copy asks for far more than its source has. */
static uint64_t left_to_copy(const struct task *task, int source_at, uint64_t asked)
{
    int fd = (int)task->call.args[source_at];
    uint64_t pointer = task->call.args[source_at + 1];
    struct stat source;
    if (!remote_stat(task->tid, fd, &source) || !S_ISREG(source.st_mode))
        return asked;
    uint64_t offset =
        pointer ? remote_pointer(task->tid, pointer) : state_of(task->tid, fd).position;
    uint64_t left = (uint64_t)source.st_size > offset ? (uint64_t)source.st_size - offset : 0;
    return left < asked ? left : asked;
}

bool write_span_find(const struct task *task, uint64_t done, struct write_span *span)
{
    const struct call *call = &task->call;
    int size_at = call_argument(call, 'u', 0);
    int source_at = call_argument(call, 'd', 0);
    /* How much a pipe has to give is not known. */
    if (call->number == SYS_splice)
        return false;
    uint64_t asked = size_at < 0 ? bytes_in_vector(task) : call->args[size_at];
    span->fd = (int)call->args[call_argument(call, 'W', 0)];
    if (asked <= done || !remote_stat(task->tid, span->fd, &span->file) ||
        !S_ISREG(span->file.st_mode))
        return false;
    span->len = source_at < 0 ? asked - done : left_to_copy(task, source_at, asked - done);
    return span->len > 0;
}

uint64_t write_span_start(const struct task *task, uint64_t done, const struct write_span *span)
{
    const struct call *call = &task->call;
    struct descriptor_state state = state_of(task->tid, span->fd);
    if (state.appends)
        return (uint64_t)span->file.st_size;
    if (call->number == SYS_copy_file_range && call->args[3])
        return remote_pointer(task->tid, call->args[3]);
    bool has_offset =
        call->number == SYS_pwrite64 || call->number == SYS_pwritev || call->number == SYS_pwritev2;
    return has_offset && (int64_t)call->args[3] >= 0 ? call->args[3] + done : state.position;
}
