/* A survey asks the guest for the routes that lead on from an object, and proposes their steps as
 * leads. The guest sees the real objects and none of the guards, so the sandbox closes many of
 * those steps. The survey is then made again without them, until it has nothing new. */
#pragma once

#include "research/hunt/leads.h"

/* Makes the scope, and queues the survey of its names. */
void surveys_begin(struct search *search);
/* Queues a survey from a lead that has just been reached, if it is worth one. */
void surveys_consider(struct search *search, struct lead *lead);
/* Has the survey that proposed this lead look for other ways. With `by_name` it avoids the key on
 * every owner. */
void surveys_avoid(struct search *search, const struct lead *lead, bool by_name);
/* Accepts NULL. */
void survey_notes_free(struct survey_notes *notes);
