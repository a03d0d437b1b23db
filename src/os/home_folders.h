/* Keeps the users' home folders out of the cell. */
#pragma once

#include "base/error.h"

/* Fails if the folder of packages at this real path is a home folder, or holds one. */
bool home_folders_check_outside(const char *packages, struct error *error);
