/* Small additions to Jansson. */
#pragma once

#include <jansson.h>

#include "base/buf.h"
#include "base/strlist.h"

/* A JSON string from any bytes, with U+FFFD for those that are not UTF-8. */
json_t *json_bytes(const char *bytes, size_t len);
/* A JSON string from a C string, repaired as by json_bytes. NULL gives null. */
json_t *json_text(const char *text);
json_t *json_strlist(const struct strlist *list);
/* The reverse. Whatever is not a string in an array is left out. */
void json_add_strings(struct strlist *list, const json_t *array);
/* The string under `key`, or "" if there is none. Borrowed from the object. */
const char *json_text_at(const json_t *object, const char *key);
/* Appends valid JSON, with escapes for what a terminal or a CI runner would act on. */
void json_add_text(struct buf *out, const char *text, size_t len);
/* Appends the value in that way as one line, and drops the reference. */
void json_add_line(struct buf *out, json_t *json);
