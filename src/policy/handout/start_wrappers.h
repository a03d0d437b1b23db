/* The programs that only start another: socat, nsjail, timeout and their like. */
#pragma once

#include "policy/handout/image.h"

/* If the words start such a program, adds those of what it starts to `inner`, and gives the image
 * the root, folder and variables that this gets. `serves` is then set if it waits for connections.
 */
bool start_unwrap(struct image_reading *reading, struct image *image, const struct strlist *words,
                  struct strlist *inner, bool *serves);
