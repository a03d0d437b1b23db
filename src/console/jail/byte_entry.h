/* Typing a byte that no key types, such as a carriage return, into whichever text has the keyboard.
 */
#pragma once

#include "console/actions/action.h"

/* Without arguments it takes the next control key, or the next two hex digits. */
action_fn ui_byte;
/* For the REPL, which has no cursor: says how bytes get in there. */
action_fn act_byte;
