/* Completion of a command line. */
#pragma once

#include "console/actions/action.h"

/* `line` is what stands before the cursor. Appends to `addition` what can be put there, quoted;
 * if several words are still possible, adds them to `choices`. */
void complete_line(struct session *session, bool on_screen, const char *line, struct buf *addition,
                   struct strlist *choices);
