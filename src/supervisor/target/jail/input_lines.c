#include "supervisor/target/jail/input_lines.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "os/remote.h"
#include "supervisor/target/target_secrets.h"
#include "supervisor/tracing/registers.h"

/* The size of every buffer is a multiple of this. */
#define BUFFER_UNIT 1024
/* What sys.stdin asks for. */
#define TEXT_CHUNK (8 * KIB)
/* Each line costs two stops. After so many, the rest of a snippet goes out in whole buffers. */
#define LINE_LIMIT 5000

enum { READ_BUFFER = 1, READ_COUNT };

bool call_reads_input(const struct run *run, const struct task *task)
{
    return task->call.number == SYS_read && (int)task->call.args[0] == STDIN_FILENO &&
           run->phase == PHASE_HANDING && run_defence(run)->reads_stdin;
}

size_t input_lines_position(const struct run *run)
{
    if (run->child.is_piped)
        return run->ordered.source_size;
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

/* Copies what the next read would get, and leaves it there. */
static ssize_t look_ahead(const struct run *run, char *ahead, size_t size)
{
    int ends[2];
    if (!run->child.is_piped)
        return pread(run->child.stdin_file, ahead, size, (off_t)input_lines_position(run));
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return 0;
    tee(run->child.stdin_file, ends[1], size, SPLICE_F_NONBLOCK);
    ssize_t got = read(ends[0], ahead, size);
    close(ends[0]);
    close(ends[1]);
    return got;
}

/* 0 if the read may take all that it asks for. */
static uint64_t length_of_line(const struct run *run, const struct task *task, uint64_t wanted)
{
    char ahead[TEXT_CHUNK];
    ssize_t got = look_ahead(run, ahead, sizeof ahead);
    /* Several lines may come at once. Python asks again after one byte, and then they can be seen.
     */
    if (got <= 0)
        return run->child.is_piped && !task->foreign && wanted == TEXT_CHUNK;
    const char *end = memchr(ahead, '\n', (size_t)got);
    size_t len = end ? (size_t)(end + 1 - ahead) : (size_t)got;
    return len < (size_t)got || len == sizeof ahead ? len : 0;
}

bool input_lines_admit(struct run *run, struct task *task)
{
    uint64_t wanted = task->call.args[READ_COUNT];
    task->is_jails_own = false;
    if (run->server->ops->note_read)
        run->server->ops->note_read(run, task);
    if (wanted % BUFFER_UNIT || run->target.turn.lines_cut >= LINE_LIMIT)
        return run->child.is_piped;
    uint64_t len = length_of_line(run, task, wanted);
    if (!len || len >= wanted || !has_the_snippet(run, task) || reads_directly(run, task))
        return run->child.is_piped;
    run->target.turn.lines_cut += !run->child.is_piped;
    task->replaced[READ_COUNT] = wanted;
    registers_set_argument(task->tid, READ_COUNT, len, false);
    return true;
}

void input_lines_note_result(struct run *run, const struct task *task, int64_t result)
{
    struct run_order *ordered = &run->ordered;
    size_t before = ordered->source_size;
    if (!run->child.is_piped || result <= 0 || (uint64_t)result > FILE_INPUT_LIMIT - before ||
        !has_the_snippet(run, task))
        return;
    ordered->source = xrealloc(ordered->source, before + (size_t)result + 1);
    if (remote_read(task->tid, task->call.args[READ_BUFFER], ordered->source + before,
                    (size_t)result))
        ordered->source_size += (size_t)result;
    ordered->source[ordered->source_size] = '\0';
    /* A secret may have come in several reads. */
    size_t from = before > DECOY_VALUE_LIMIT ? before - DECOY_VALUE_LIMIT : 0;
    if (result > 1 || ordered->source[before] == '\n')
        target_secrets_note_input(run, ordered->source + from, ordered->source_size - from);
}
