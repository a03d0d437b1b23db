/* The dynamic loader that a program of this architecture names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* False if it names none, or cannot be read. */
bool elf_loader(const char *program, char *path, size_t size);
