#include "supervisor/cell/new_root.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

const char *new_root_make_way(const char *path)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char *folder = xmemdup(path + 1, (size_t)(slash - path - 1));
        mkdir(folder, 0755);
        free(folder);
    }
    return path + 1;
}

bool new_root_make_file(const char *path, mode_t mode, const char *text)
{
    int fd = open(new_root_make_way(path), O_WRONLY | O_CREAT | O_CLOEXEC, mode & ALLPERMS);
    bool ok = fd >= 0 && fd_write_all(fd, text, strlen(text));
    fd_close(&fd);
    return ok;
}

bool new_root_make_link(const char *path, const char *leads_to)
{
    return symlink(leads_to, new_root_make_way(path)) == 0;
}
