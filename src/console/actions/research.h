/* Actions that take a report or a snippet towards a fix. All but the first are jobs. */
#pragma once

#include "console/actions/action.h"

action_fn act_import;
action_fn act_minimize;
action_fn act_report;
