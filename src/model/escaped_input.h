/* A script's input as the text of a case. With `escaped: true` in its header, the body spells out
 * the bytes that a text file cannot be trusted to keep: \r, \xNN, and \\ for the backslash. */
#pragma once

#include <stdbool.h>

#include "base/buf.h"

#define ESCAPED_INPUT_KEY "escaped: true"

/* Whether the text has a header with that line. */
bool escaped_input_is_declared(const char *text);
/* Appends the bytes as such a body. It never starts with a comment, which would not be input. */
void escaped_input_write(struct buf *out, const char *bytes, size_t len);
/* The reverse. A backslash before anything else stands for itself. */
void escaped_input_read(struct buf *out, const char *body);
