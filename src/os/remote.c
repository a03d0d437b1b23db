#include "os/remote.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/file.h"

#define SMALLEST_PAGE 4096

/* Some container filters allow ptrace and refuse the faster calls. */
static bool transfer(pid_t pid, uint64_t address, void *bytes, size_t len, bool writes)
{
    struct iovec here = {bytes, len};
    struct iovec there = {(void *)address, len};
    ssize_t moved = (writes ? process_vm_writev : process_vm_readv)(pid, &here, 1, &there, 1, 0);
    if (moved < 0 && (errno == EPERM || errno == ENOSYS)) {
        struct proc_path path = proc_file(pid, "mem");
        int fd = open(path.text, O_RDWR | O_CLOEXEC);
        if (fd >= 0)
            moved = writes ? pwrite(fd, bytes, len, (off_t)address)
                           : pread(fd, bytes, len, (off_t)address);
        /* A process that has died has no memory. */
        if (moved == 0)
            errno = ESRCH;
        fd_close(&fd);
    }
    return moved == (ssize_t)len;
}

bool remote_read(pid_t pid, uint64_t address, void *into, size_t len)
{
    return transfer(pid, address, into, len, false);
}

bool remote_write(pid_t pid, uint64_t address, const void *bytes, size_t len)
{
    return transfer(pid, address, (void *)bytes, len, true);
}

uint64_t remote_pointer(pid_t pid, uint64_t address)
{
    uint64_t value;
    return remote_read(pid, address, &value, sizeof value) ? value : 0;
}

bool remote_string(pid_t pid, uint64_t address, char text[PATH_MAX])
{
    /* A page at a time: the one after the string's end may not be mapped. */
    for (size_t len = 0; len < PATH_MAX - 1;) {
        size_t step = SMALLEST_PAGE - (address + len) % SMALLEST_PAGE;
        step = step < PATH_MAX - 1 - len ? step : PATH_MAX - 1 - len;
        if (!remote_read(pid, address + len, text + len, step))
            return false;
        if (memchr(text + len, '\0', step))
            return true;
        len += step;
    }
    text[PATH_MAX - 1] = '\0';
    return true;
}

struct proc_path proc_file(pid_t pid, const char *name)
{
    struct proc_path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", pid, name);
    return path;
}

struct proc_path proc_descriptor(pid_t pid, int fd)
{
    if (fd == AT_FDCWD)
        return proc_file(pid, "cwd");
    struct proc_path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/fd/%d", pid, fd);
    return path;
}

bool remote_stat(pid_t pid, int fd, struct stat *status)
{
    struct proc_path link = proc_descriptor(pid, fd);
    return stat(link.text, status) == 0;
}

bool remote_path(pid_t pid, int fd, char path[PATH_MAX])
{
    struct proc_path link = proc_descriptor(pid, fd);
    ssize_t len = readlink(link.text, path, PATH_MAX - 1);
    path[len < 0 ? 0 : len] = '\0';
    return len > 0;
}

bool proc_read(pid_t pid, const char *name, struct buf *text)
{
    struct proc_path path = proc_file(pid, name);
    return file_read(path.text, MIB, text, IGNORE_ERROR);
}

uint64_t proc_field(const char *text, const char *key, int base)
{
    size_t key_len = strlen(key);
    const char *line = text;
    while (strncmp(line, key, key_len) != 0) {
        line = strchr(line, '\n');
        if (!line++)
            return 0;
    }
    const char *last = memrchr(line, '\t', strcspn(line, "\n"));
    return strtoull(last ? last : line + key_len, NULL, base);
}

bool proc_is_asleep(pid_t tid)
{
    struct buf status = {0};
    bool asleep = proc_read(tid, "status", &status) && strstr(buf_text(&status), "\nState:\tS");
    buf_free(&status);
    return asleep;
}
