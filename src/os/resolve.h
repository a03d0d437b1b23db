/* Follows a path as the kernel would for some process, to learn which file a call meant. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/types.h>

/* Whose view of the file system it is. */
struct viewer {
    const char *root; /* a path to its root folder, without a final slash; "" for our own */
    pid_t self;       /* what /proc/self means to it */
    uid_t uid;        /* its user and group, as we see them */
    gid_t gid;
    pid_t closed_below; /* it may not look into processes with lower ids */
};

struct resolved {
    char path[PATH_MAX]; /* absolute, without links, "." or ".." as far as it exists */
    bool exists;
    struct stat status; /* if it exists */
    struct stat folder; /* of the last folder on the way that exists */
    bool barred;        /* the mode of a folder on the way keeps the viewer out */
};

/* `start` is the absolute folder that a relative path starts from. False on a loop of links or a
 * path that is too long. */
bool resolve_path(const struct viewer *viewer, const char *start, const char *path,
                  bool follow_last, struct resolved *resolved);

/* Whether the mode grants all of R_OK, W_OK and X_OK that are in `wanted`. */
bool mode_allows(const struct viewer *viewer, const struct stat *status, int wanted);
