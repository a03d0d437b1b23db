/* The supervisor's side of a child's notices. */
#pragma once

#include "supervisor/run.h"

/* For a task stopped in the notice call. False if it is to stay stopped. */
bool take_notice(struct run *run, struct task *task);
