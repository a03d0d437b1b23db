/* Says with the keys `files`, `place` and `write` of a target's file which files an image has. */
#pragma once

#include "policy/handout/image.h"

/* Adds those keys to `keys`. `files` are the image's, without what the cell is not to have, and
 * names start from `folder`. */
void describe_files(json_t *keys, const struct target_files *handout, json_t *files,
                    const char *folder);
