/* Makes things in the cell's root while it is being built, when it is the working folder. Each
 * takes the absolute path that the thing will have, and makes the folders that lead to it. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Makes only those folders, and returns the path as a relative one. */
const char *new_root_make_way(const char *path);
/* False sets errno. */
bool new_root_make_file(const char *path, mode_t mode, const char *text);
bool new_root_make_link(const char *path, const char *leads_to);
