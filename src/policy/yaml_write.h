/* YAML text from a JSON value, through libyaml's emitter. */
#pragma once

#include <jansson.h>

#include "base/buf.h"

enum yaml_layout {
    YAML_WRITE_WRAPPED, /* maps as blocks; lists and long text folded to fit a screen */
    YAML_WRITE_COMPACT, /* a map two levels down goes on one line, and no line is folded */
};

/* Appends one document, without markers. Lists go in brackets, and text of several lines in a block
 * where that keeps it exactly. No control character is left raw. */
void yaml_write(struct buf *out, json_t *value, enum yaml_layout layout);
