#include "supervisor/jail/input_lines.h"

#include <string.h>
#include <unistd.h>

#include "os/remote.h"
#include "supervisor/tracing/registers.h"

/* The size of every buffer is a multiple of this. */
#define BUFFER_UNIT 1024
/* Each line costs two stops. After so many, the rest goes out in whole buffers. */
#define LINE_LIMIT 5000

bool call_reads_input(const struct run *run, const struct task *task)
{
    return task->call.number == SYS_read && (int)task->call.args[0] == STDIN_FILENO &&
           run->phase == PHASE_HANDING && run_defence(run)->reads_stdin;
}

size_t input_lines_position(const struct run *run)
{
    off_t position = lseek(run->child.stdin_reader, 0, SEEK_CUR);
    return position > 0 ? (size_t)position : 0;
}

/* It may have put a pipe of its own there. */
static bool has_the_snippet(const struct run *run, const struct task *task)
{
    struct stat ours;
    struct stat theirs;
    return fstat(run->child.stdin_file, &ours) == 0 &&
           remote_stat(task->tid, STDIN_FILENO, &theirs) && ours.st_dev == theirs.st_dev &&
           ours.st_ino == theirs.st_ino;
}

static bool reads_directly(const struct run *run, const struct task *task)
{
    char directly = 0;
    if (task->facts.map == run->server->facts.map)
        remote_read(task->tid,
                    run->child.input_address + offsetof(struct run_input, target.reads_directly),
                    &directly, sizeof directly);
    return directly;
}

bool input_lines_admit(struct run *run, struct task *task)
{
    enum { COUNT = 2 };
    uint64_t wanted = task->call.args[COUNT];
    char ahead[8 * KIB];
    task->is_jails_own = false;
    if (run->server->ops->note_read)
        run->server->ops->note_read(run, task);
    if (run->child.is_piped || wanted % BUFFER_UNIT || run->target.turn.lines_cut >= LINE_LIMIT)
        return false;
    size_t at = input_lines_position(run);
    ssize_t got = pread(run->child.stdin_file, ahead, sizeof ahead, (off_t)at);
    const char *end = got > 0 ? memchr(ahead, '\n', (size_t)got) : NULL;
    uint64_t len = end ? (uint64_t)(end + 1 - ahead) : sizeof ahead;
    bool is_all = got < (ssize_t)sizeof ahead && (!end || (ssize_t)len == got);
    if (is_all || len >= wanted || !has_the_snippet(run, task) || reads_directly(run, task))
        return false;
    run->target.turn.lines_cut++;
    task->replaced[COUNT] = wanted;
    registers_set_argument(task->tid, COUNT, len, false);
    return true;
}
