/* Finds /execute request bodies in what somebody pasted: bare JSON, or a shell line with curl. */
#pragma once

#include <jansson.h>

#include "base/error.h"

/* An array of every JSON object in the text that has a string under "code". Shell quoting is undone
 * and nothing is expanded. `problem` is set if a request was meant and could not be read. */
json_t *requests_find(const char *text, struct error *problem);
