/* What the commands of pip, apt and their like would install. */
#pragma once

#include "policy/handout/image.h"

/* Notes the packages of the command, from its word `first` on. False if it is no such command. */
bool image_packages_read(struct image_reading *reading, struct image *image,
                         const struct strlist *words, size_t first);

/* Whether the program is an interpreter, such as "/usr/bin/python3.10" or "pypy3". */
bool program_is_python(const char *program);
/* Notes the version that such a name has in it, if it tells more than is known. */
void image_note_python(struct image *image, const char *program);
