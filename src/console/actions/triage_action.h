/* The action that triages the snippet, or reports one after another. */
#ifndef CONSOLE_ACTIONS_TRIAGE_ACTION_H
#define CONSOLE_ACTIONS_TRIAGE_ACTION_H

#include "console/actions/action.h"

action_fn act_triage;

#endif
