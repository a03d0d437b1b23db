/* Finds out how to get the sandbox to run anything. A trifle is a harmless snippet, such as `1`. */
#pragma once

#include "research/hunt/search.h"

void probe_trifles(struct search *search);
/* If the sandbox has executed none of those, it may want them encoded, a choice from a menu before
 * them, or a line that ends them. */
void probe_encodings(struct search *search);
void probe_menu(struct search *search);

/* How far a harmless text got: 0 if it was not allowed, and more if it ran and went well. */
int attempt_rank(const struct hunt_attempt *attempt);
/* Queues a probe whose subject is the text, which is taken over. NULL queues nothing. Those of one
 * stage are concluded in the order of their numbers. */
void probe_text(struct search *search, const struct trial_kind *kind, char *text, size_t number);
/* For a kind of probe that sends its subject as it is. */
bool prepare_subject(struct search *search, struct trial *trial);
