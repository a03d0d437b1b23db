/* What one event is about, and what its snippet's author can do. */
#pragma once

#include "model/result.h"

/* What was refused, as the event's detail spells it: a module, a name, a path, an audit event or a
 * system call. NULL if it names none. The caller frees it. */
char *event_subject(const struct event *event);

/* The rule's hint, or one that names the shipped profile which allows what was refused. It lasts
 * as long as the process. */
const char *explain_event(const struct result *result, const struct event *event) NEVER_NULL;
