/* Works out what a Dockerfile would build. It builds nothing, and runs nothing. */
#pragma once

#include "policy/handout/image.h"

/* Gives the image of the last stage. `context` has the files that COPY can take, from its root.
 * Free the image whether or not this succeeds. */
bool image_build(struct image_reading *reading, const char *dockerfile, json_t *context,
                 struct image *image, struct error *error);
