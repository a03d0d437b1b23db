/* The command that learns a profile and rules from the snippet, or from files. */
#pragma once

#include "console/actions/action.h"

action_fn act_learn;
