/* The system calls of the newer mount interface, which glibc declares only from 2.36 on. */
#pragma once

#include <stdbool.h>

/* A detached, read-only copy of the mounts at and under a path; or -1 with errno set. */
int mount_copy_read_only(const char *path, bool allows_devices);
/* Attaches such a copy. False sets errno. */
bool mount_attach(int copy, const char *path);
