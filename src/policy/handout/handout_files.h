/* The files of a handout, read into memory from its folder or its archive. */
#pragma once

#include "policy/target/target_files.h"

/* Whether the path is that of a folder, an archive or a Dockerfile. */
bool names_a_handout(const char *path);
/* 0 if a file of this name is no Dockerfile. Among several, the highest is the likeliest. */
int dockerfile_rank(const char *name);

/* Reads a folder or an archive into zeroed `files`. A folder that wraps all else in an archive is
 * taken off the names. */
bool handout_files_read(struct target_files *files, const char *path, struct error *error);
