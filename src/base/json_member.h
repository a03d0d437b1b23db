/* A member of a JSON object as it was written, for a value that must be handed back unchanged.
 * Jansson would round its numbers, and refuses those that are large. */
#pragma once

#include "base/buf.h"

/* Looks in the text of an object, which may be faulty elsewhere, for the first member with that
 * key. If its value is valid JSON, it is appended to `value` and blanked out in `object`, where a 0
 * takes its place and every column stays where it was. */
void json_member_cut(struct buf *object, const char *key, struct buf *value);
