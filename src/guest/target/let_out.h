/* An exception that has left an adapter's `run`. If it is no Exception, it may be a `host` breach;
 * but adapters and sandboxes also call sys.exit themselves. The traceback tells the two apart: the
 * exception is the target's own if a line of the target's that raised it spells it out. A tree
 * walker that raises the class which the snippet named does not. */
#pragma once

#include "guest/cpython/cpython.h"
#include "policy/policy.h"

/* With the exception set, which it stays. Tells the supervisor of one that is no Exception and is
 * of the snippet's making, and for a control run of an ordinary one too. */
void let_out_report(const struct policy *policy, bool is_control);
