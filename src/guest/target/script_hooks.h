/* Sees when an audit hook of the script's own refuses something, by raising or by ending the
 * process. Such hooks are the script's `preamble` layer, and with that off they are not added. */
#pragma once

#include "protocol/guest_protocol.h"

/* Before the script runs. */
void script_hooks_prepare(struct run_input *input);
