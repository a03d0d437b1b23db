/* An inquiry under a target. The target runs the code in its own way. The first code that the
 * observer finds has the namespace, and the last leaves the value. Where it finds none, the answer
 * is plain Python's. */
#pragma once

#include "guest/guest.h"
#include "guest/observer/observer.h"

/* What the target is to be given: the snippet or, to find its namespace, a harmless one. */
const char *inside_target_snippet(const struct run_input *input);
/* Just before the target gets that. Once the observer has been given this search, the process may
 * answer and exit at any time. */
struct snippet_search inside_target_begin(const struct run_input *input);
/* Once the target has ended, well or not. Answers and exits, unless no inquiry has begun. */
void inside_target_end(bool ended_well);
/* In the place of both, for a script whose filter is off: it is not run at all. */
_Noreturn void inside_target_leave_out(const struct run_input *input);
