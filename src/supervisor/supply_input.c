#include "supervisor/supply_input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/program_input.h"
#include "os/remote.h"

static bool supply_stdin(const struct run *run, const struct input_part *part, struct error *error)
{
    return (fd_write_all(run->child.stdin_file, part->bytes, part->len) &&
            lseek(run->child.stdin_file, 0, SEEK_SET) == 0) ||
           FAIL_ERRNO(error, "cannot give a run its standard input");
}

/* As the cell's user, whose file it is to be. A target may have been in the folder already, so no
 * name that is there is followed. */
static bool supply_file(const struct cell *cell, int folder, const struct input_part *part,
                        struct error *error)
{
    gid_t group = (gid_t)setfsgid(cell->gid);
    uid_t user = (uid_t)setfsuid(cell->uid);
    int fd = openat(folder, part->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    bool ok = (fd >= 0 && fd_write_all(fd, part->bytes, part->len)) ||
              FAIL_ERRNO(error, "cannot put %s in the working folder%s", part->name,
                         errno == ENOSPC ? ", whose size is rlimit.tmp_size_mb" : "");
    fd_close(&fd);
    setfsuid(user);
    setfsgid(group);
    return ok;
}

void supply_input(struct run *run, const struct buf *packed)
{
    if (packed->len == 0)
        return;
    const struct cell *cell = &run->server->cell;
    bool has_it_in_source = run_defence(run)->reads_stdin;
    struct error error;
    struct input_part part;
    int folder = run_open_scratch(run);
    bool ok = folder >= 0 || FAIL_ERRNO(&error, "cannot open a run's working folder");
    run->end.lost |= !ok && (errno == ENOENT || errno == ESRCH);
    for (size_t at = 0; ok && input_next(packed, &at, &part);)
        ok = *part.name ? supply_file(cell, folder, &part, &error)
                        : has_it_in_source || supply_stdin(run, &part, &error);
    fd_close(&folder);
    if (!has_it_in_source)
        fcntl(run->child.stdin_file, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_WRITE);
    run->target.spoiled = true;
    if (!ok)
        run_fail(run, error.message);
}

int supply_stdin_for_child(struct run *run)
{
    if (run->child.is_piped || !run_defence(run)->reads_stdin)
        return dup(run->child.stdin_file);
    /* This one is written again for each snippet, so it cannot be sealed. */
    fchmod(run->child.stdin_file, 0444);
    run->child.stdin_reader =
        open(proc_descriptor(getpid(), run->child.stdin_file).text, O_RDONLY | O_CLOEXEC);
    return dup(run->child.stdin_reader);
}

void supply_snippet_as_stdin(struct run *run, const char *snippet, size_t len)
{
    struct error error;
    if (ftruncate(run->child.stdin_file, 0) != 0)
        run_fail(run, "cannot empty a run's standard input");
    else if (!supply_stdin(run, &(struct input_part){.bytes = snippet, .len = len}, &error))
        run_fail(run, error.message);
}

bool supply_input_to_script(struct buf *source, const struct buf *packed, struct error *error)
{
    struct input_part part;
    if (!input_next(packed, &(size_t){0}, &part) || *part.name)
        return true;
    if (source->len > 0 && source->data[source->len - 1] != '\n')
        buf_putc(source, '\n');
    buf_add(source, part.bytes, part.len);
    return source->len <= FILE_INPUT_LIMIT ||
           FAIL(error, "a script's input, the snippet and --stdin together, is limited to %zu MiB",
                FILE_INPUT_LIMIT / MIB);
}
