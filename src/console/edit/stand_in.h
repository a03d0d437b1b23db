/* Any byte in an editor, whose text is UTF-8 with no NUL. A byte that the text cannot hold as it
 * is has a stand-in, which is one of 256 characters for private use. So drafts and the history keep
 * it like any other character, and it becomes its byte when the text is run, saved or copied. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buf.h"

/* The byte that the character stands for; -1 if it is no stand-in. */
int stand_in_byte(uint32_t code_point);
size_t stand_ins_count(const char *text, size_t len);

/* Appends the bytes as text for an editor. To a jail that reads a line, a carriage return is a
 * character like any other, so it gets a stand-in too, unless `returns_end_lines`. */
void stand_ins_from_bytes(struct buf *out, const char *bytes, size_t len, bool returns_end_lines);
/* The reverse. */
void stand_ins_to_bytes(struct buf *out, const char *text, size_t len);
