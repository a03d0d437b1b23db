/* What `learn` found, and saved in `folder`, as text and as JSON. */
#pragma once

#include "render/style.h"
#include "research/learn/learn.h"

void text_learning(struct buf *out, struct style style, const struct learning *learning,
                   const char *folder);
json_t *learning_to_json(const struct learning *learning, const char *folder);
