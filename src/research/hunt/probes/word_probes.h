/* Finds the words that a filter refuses, by cutting a refused text down to the part that counts. */
#pragma once

#include "research/hunt/search.h"

/* Of the fact that says whether a whole text holds such a word. The speller has no use for it. */
#define TOPIC_OF_TEXTS "text"

/* Searches the strings of the target's own source. */
void probe_source_words(struct search *search);
/* If a filter may be why the attempt failed, searches its text, and has it rely on the answer. */
void word_probes_suspect(struct search *search, struct hunt_attempt *attempt);
