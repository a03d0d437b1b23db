/* The header of the snippet in the editor, which gives what no flag or command has chosen. */
#pragma once

#include "console/session/session.h"

/* Switches to the header's profile, and back once the text no longer names one. Gives the header's
 * settings. A malformed header gets a warning, and so does a profile that a header may not
 * choose; one that does not exist is a failure. */
bool own_header_follow(struct session *session, struct snippet *snippet,
                       struct run_settings *settings, struct error *error);
/* Makes what the header gave the session's own, for text that is about to lose it. */
void own_header_keep(struct session *session);
/* Takes on the input of a header that is not in the text; NULL drops it. */
void own_header_keep_input(struct session *session, json_t *input);
