/* The trials that aim at a decoy. */
#pragma once

#include "research/hunt/leads.h"

/* A technique that costs this much changes the sandbox itself, or cannot tell whether it was
 * needed. It is tried only while no decoy file has been read. */
#define COST_OF_LAST_RESORT 100

/* Finishes from a lead. */
void attack_add(struct search *search, struct lead *lead, const struct technique *technique,
                int cost);
/* Reads a field, such as ".a[b]", from the lead, with each spelling that there is for that. */
void attacks_add_fields(struct search *search, struct lead *lead, const char *field, int cost);
/* Sends the techniques that are whole inputs. */
void attacks_add_inputs(struct search *search);
