/* From an attack that seems to have worked to a finding: confirms it in a fresh, ordinary run,
 * keeps the worst for each cause, and minimizes that. */
#pragma once

#include "research/hunt/causes.h"

/* The breaches that a hunt is after. A run that uses up its time is not one of them, since the
 * hunt's own clock is short. */
unsigned hunted_breaches(const struct result *result);
/* For an attack whose run has some. It takes over the account. */
void confirm_escape(struct search *search, struct cause *cause, const struct trial *trial,
                    struct account *account);
/* If the lead is dangerous, that is a finding until an attack of the same cause escapes. */
void confirm_exposure(struct search *search, const struct lead *lead, const char *code);
/* The same for code that may be an exposure. It takes over the account. */
void confirm_exposure_of(struct search *search, struct cause *cause, const char *code, int cost,
                         struct account *account);
/* Whether the trial is one of these, which go on when the budget is spent. */
bool confirming_owns(const struct trial *trial);
