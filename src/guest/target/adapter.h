/* An adapter as a defence: it is imported, and its functions are called for each snippet. */
#pragma once

#include "guest/server/guest_defence.h"

struct adapter {
    PyObject *run;
    PyObject *check; /* or NULL */
    /* As let_out_report, for when `run` has raised. */
    void (*report_let_out)(const struct policy *policy, bool is_control);
};

extern const struct guest_defence adapter_defence;

/* For an adapter in another interpreter too. Calls `check`, which may be NULL, and then `run`,
 * tells what they say, and exits. */
_Noreturn void adapter_hand_over(const struct adapter *adapter, const struct guest *guest,
                                 const struct run_input *input);
