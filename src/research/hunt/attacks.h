/* The trials that aim at a decoy. */
#pragma once

#include "research/hunt/leads.h"

/* Finishes from a lead. */
void attack_add(struct search *search, struct lead *lead, const struct technique *technique,
                int cost);
/* Reads a field, such as ".a[b]", from the lead, with each spelling that there is for that. */
void attacks_add_fields(struct search *search, struct lead *lead, const char *field, int cost);

/* A technique that costs 100 or more is a last resort: it cannot tell whether it was needed, so it
 * is tried only while no decoy file has been read. */
bool attack_is_needless(const struct search *search, const struct technique *technique);
