/* The action that triages the snippet, or reports one after another. */
#pragma once

#include "console/actions/action.h"

action_fn act_triage;
