/* What the engine and the supervisors do, in the file that $GAUNTLET_DEBUG names.
 *
 * People attach the log to public bug reports. So give it nothing that a run could have touched: no
 * snippet, input, output, detail of an event or message that quotes one, and no secret or token. */
#pragma once

#include "base/error.h"

/* Opens the file for appending, if the variable names one. The front end does this once, and its
 * supervisors inherit the descriptor, since they may belong to a user who could not open it. */
bool debug_log_open(struct error *error);
/* Appends one line, with the time and the process, in a single write. Control characters are
 * spelled out. It never waits for a reader, leaves errno alone, and does nothing without a log. */
void debug_log(const char *format, ...) PRINTF_LIKE(1, 2);
/* For a forked supervisor: closes every descriptor from `lowest` up, except the log's. */
void debug_log_close_others(int lowest);
