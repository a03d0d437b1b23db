/* Learns which kinds of syntax and which attributes the sandbox accepts, and how a value can be
 * shown. These probes are programs, so they need all that is known of the text. */
#pragma once

#include "research/hunt/search.h"

void probe_syntax(struct search *search);
/* Both need the answers of that. */
void probe_attributes(struct search *search);
void probe_showings(struct search *search);
