#include "os/elf_loader.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

bool elf_loader(const char *program, char *path, size_t size)
{
    int fd = open(program, O_RDONLY | O_CLOEXEC);
    Elf64_Ehdr file;
    Elf64_Phdr part;
    bool found = false;
    bool ok = pread(fd, &file, sizeof file, 0) == sizeof file &&
              memcmp(file.e_ident, ELFMAG, SELFMAG) == 0;
    for (size_t i = 0; ok && !found && i < file.e_phnum; i++) {
        ok = pread(fd, &part, sizeof part, (off_t)(file.e_phoff + i * sizeof part)) == sizeof part;
        found = ok && part.p_type == PT_INTERP && part.p_filesz < size &&
                pread(fd, path, part.p_filesz, (off_t)part.p_offset) == (ssize_t)part.p_filesz;
    }
    path[found ? part.p_filesz : 0] = '\0';
    fd_close(&fd);
    return found;
}
