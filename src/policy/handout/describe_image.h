/* Turns an image into the keys of a target's file. */
#pragma once

#include "policy/handout/start_line.h"

/* Adds to `keys` what to start and where, the files, the variables and the places of the flag. An
 * image whose working folder is TARGET_FOLDER gets no `workdir`, and keeps the flag's usual places.
 * What the cell cannot have is left out, with a remark. */
void describe_image(json_t *keys, struct image_reading *reading, struct image *image,
                    struct jail_start *start);
