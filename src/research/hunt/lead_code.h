/* The code that gets a lead. */
#pragma once

#include "research/hunt/leads.h"

/* Its program, for the tool `spell`. Each step is written in no other way than its lead says. */
json_t *lead_program(const struct search *search, const struct lead *lead);
/* Its step, as in ".decoder" or "[0]". The caller frees it. */
char *lead_label(const struct lead *lead) NEVER_NULL;
