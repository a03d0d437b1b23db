/* Copying to the clipboard of the user's terminal, by the sequence OSC 52. It works over ssh. */
#pragma once

#include "console/actions/action.h"

/* The snippet or, by its argument, the last page. */
action_fn act_clip;

/* Says what it did, or fails. */
bool clipboard_send(struct invocation *call, const char *text, size_t len);
