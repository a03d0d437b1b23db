/* The files that a Dockerfile's COPY can take. */
#pragma once

#include "policy/handout/image.h"

/* A new object with the files under `folder`, but for those that its .dockerignore names. `all` is
 * the whole handout. */
json_t *build_context_at(struct image_reading *reading, json_t *all, const char *folder);
