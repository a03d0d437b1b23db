/* Places where a check may not look, such as a keyword's value or the end of a line that starts
 * well. Anything goes in such a place, so a few whole payloads are enough to try each. An encoding
 * that a sandbox wants all its input in is a hideout too. */
#pragma once

#include "research/hunt/search.h"

/* Sends the techniques that are whole inputs, and each payload: bare, and then in each hideout. */
void hideouts_begin(struct search *search);

bool hideout_is_encoding(const struct technique *hideout);
/* The text in that hideout. `word` fills its slot $word, and may be NULL. The caller frees it. */
char *hideout_fill(const struct search *search, const struct technique *hideout, const char *text,
                   const char *word) NEVER_NULL;
