/* The answers of the inquiries, as text for people. They come from a process that ran a snippet,
 * so any part may be missing or of another type. */
#pragma once

#include <jansson.h>

#include "model/result.h"
#include "render/style.h"

/* Appends nothing if there is no value, or if the run has printed it last. `answer` may be NULL. */
void text_value(struct buf *out, struct style style, const json_t *answer,
                const struct result *result);
/* `subject` is the expression, or "" for the names in scope. */
void text_members(struct buf *out, struct style style, const char *subject, const json_t *answer);
