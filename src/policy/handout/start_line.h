/* Follows an image's start line through its wrappers and shell scripts, to the Python that a player
 * talks to. */
#pragma once

#include "policy/handout/image.h"

/* Zero-initialise it. */
struct jail_start {
    char *script;           /* its path, if Python is plainly given one */
    struct strlist command; /* otherwise, the words to start */
};

/* Leaves the image as the jail finds it: with its root, folder, variables and files. Fails, and
 * says what is started, if that is not Python. Free `start` whether or not this succeeds. */
bool start_line_follow(struct image_reading *reading, struct image *image, struct jail_start *start,
                       struct error *error);
void jail_start_free(struct jail_start *start);
