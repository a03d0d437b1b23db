/* The header of the snippet in the editor, which gives what no flag or command has chosen. */
#pragma once

#include "console/session/document.h"
#include "console/session/front.h"
#include "console/session/run_setup.h"

/* Switches to the header's profile, and back once the text no longer names one. Gives the header's
 * settings. A malformed header gets a warning, and so does a profile that a header may not
 * choose; one that does not exist is a failure. */
bool editor_header_follow(struct run_setup *setup, const struct document *document,
                          const struct front *front, struct snippet *snippet,
                          struct run_settings *settings, struct error *error);
/* Copies what the header gave into the setup, for text that is about to lose its header. */
void editor_header_keep(struct run_setup *setup, const struct document *document);
