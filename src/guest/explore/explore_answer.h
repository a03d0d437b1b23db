/* The answer of MODE_EXPLORE. A target may end the process at any moment, or refuse a value after
 * it has been computed. So an answer is sent whenever more is known, and takes the place of the
 * last.
 */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"
#include "protocol/guest_protocol.h"

/* Both must last. */
void answer_prepare(const struct policy *policy, const struct run_input *input,
                    const char *question);
bool answer_needs_names(void);

/* Says that the snippet has started, unless that is known. */
void answer_note_start(void);
/* Says that there is no value, or none any more. */
void answer_nothing(bool ran);
/* The target has refused the snippet or failed, after its value was found. That does not count if
 * the search ran into a guard, since it may be the search that is refused. */
void answer_withdraw(void);
/* Searches, while hushed. `value` may be NULL; `names` is NULL unless it needs them, and `code` for
 * a snippet that was not compiled. */
void answer_search(PyObject *value, PyObject *names, PyCodeObject *code);
