/* Learns what gets past a filter on the text, before anything is known of the syntax. Each function
 * queues the probes of one stage, which need the answers of the stage before. */
#pragma once

#include "research/hunt/search.h"

void probe_carriers(struct search *search);
void probe_length(struct search *search);
void probe_characters(struct search *search);
void probe_lines(struct search *search);

/* A text that holds `content`, and that nothing but a filter on the text would refuse. NULL if none
 * is short enough. The caller frees it. */
char *carried(const struct search *search, const char *content);
/* Whether the attempt of such a text shows that the content is refused. */
bool carried_was_refused(const struct search *search, const struct hunt_attempt *attempt);
