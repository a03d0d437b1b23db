/* Reads JSON that somebody else wrote. Jansson by itself refuses some that is valid. */
#pragma once

#include <jansson.h>

/* As json_loadb with JSON_ALLOW_NUL, but for two things.
 *
 * A number that is too large for Jansson becomes a real near it.
 *
 * A NUL or a lone surrogate in a string becomes U+FFFD, except in the members whose keys are among
 * the words of `exact`, or anywhere if that is NULL. There a NUL is kept, and a lone surrogate,
 * which UTF-8 cannot hold, is an error. */
json_t *json_parse(const char *text, size_t len, size_t flags, const char *exact,
                   json_error_t *problem);
