/* Finds the jail in a handout that has no Dockerfile to say which script that is. */
#pragma once

#include "policy/target/target_files.h"

/* The name of the one obvious script, borrowed from the files. NULL if there is none or several. */
const char *lone_script_find(const struct target_files *handout, struct error *error);
/* Whether a file's name or its first line says that it is Python. */
bool file_is_python(const struct target_file *file);
