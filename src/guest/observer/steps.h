/* Tells the supervisor of the snippet's steps, each with its line. A notice costs far more than a
 * step, so what repeats is counted here and sent now and then. */
#pragma once

#include "guest/observer/call_text.h"
#include "model/trace.h"

void steps_send(enum trace_kind kind, const char *text);
/* Counts a step that may repeat, and sends the count now and then. */
void steps_send_counted(enum trace_kind kind, const char *text);
/* Whether a step of this name should be sent with its arguments. If not, it has been counted. */
bool steps_wants_detail(enum trace_kind kind, const struct phrase *name);
/* Sends the counts that are still owed. */
void steps_flush(void);
