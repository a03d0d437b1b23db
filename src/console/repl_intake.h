/* Finds out whether a script goes on to a stateful REPL's next entry. Many jails read one line and
 * end, and would answer the first entry every time. */
#pragma once

#include "console/session/session.h"

enum intake {
    INTAKE_TAKEN, /* also where that cannot be told */
    INTAKE_PASSED_OVER,
    INTAKE_STOPPED, /* by the user */
};

/* Runs the script on `kept`, and on that followed by the entry, and waits for both. */
enum intake repl_intake(struct session *session, const char *kept, const char *entry);
