/* What the sandbox is known to accept and to refuse. A fact is a topic and a subject, as in
 * "name:open". The topics are syntax, character, word, name, attribute, string, module and
 * spelling. Most facts are asked only once a text that relied on them has failed. */
#pragma once

#include "research/hunt/search.h"

/* Attributes that nothing has. A sandbox that refuses one refuses all that look like it. */
#define ANY_ATTRIBUTE "zq"
#define ANY_PRIVATE "_zq"
#define ANY_SPECIAL "__zq__"

enum fact_state {
    FACT_UNKNOWN,
    FACT_ASKED,
    FACT_ACCEPTED,
    FACT_REFUSED,
    FACT_MISSING, /* it does not work, though nothing refused it */
};

enum fact_state fact_state(const struct search *search, const char *topic, const char *subject);
/* Whether it is refused or missing. */
bool fact_fails(const struct search *search, const char *topic, const char *subject);
/* Evidence that it is accepted outweighs the rest, whichever comes first. */
void fact_learn(struct search *search, const char *topic, const char *subject,
                enum fact_state state);
/* Queues the probe of a name, an attribute or a string, unless it has had one. */
void fact_ask(struct search *search, const char *topic, const char *subject);

/* Takes over a trial that has had its attempt, and concludes it: now, or once the facts that it
 * relied on are known. If one of those is refused, it is queued again instead. */
void facts_conclude(struct search *search, struct trial *trial);
/* Goes on with the trials whose facts have become known. */
void facts_resume(struct search *search);
void facts_free(struct facts *facts);
