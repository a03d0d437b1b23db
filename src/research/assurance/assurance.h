/* What a run of a corpus really tested. Good news needs evidence too, so `audit`, `diff` and
 * `replay` count here what gave none, and say so before they end with status 0. */
#pragma once

#include "base/strlist.h"
#include "research/corpus/payload.h"
#include "research/peel.h"

/* Zero-initialise it. */
struct assurance {
    size_t attacks;         /* that were chosen */
    size_t skipped;         /* of those */
    size_t untested;        /* of those */
    char *first_untested;   /* a case and the reason; or NULL */
    char *first_crash;      /* a case on which the target's check crashed, and the error; or NULL */
    char *not_seen_running; /* why a script seems to run nothing, until a case shows that it does */
    bool executes_nothing;  /* so a case for which it executes text shows that */
    struct strlist warnings; /* why the outcome may mislead */
};

/* `untested` is why an attack's technique never ran; or NULL. */
void assurance_add_case(struct assurance *assurance, const struct payload *payload,
                        const struct peel *peel, const char *untested);
void assurance_add_skip(struct assurance *assurance, const struct payload *payload);
/* For an attack that cannot be put into the target's language. */
void assurance_add_untried(struct assurance *assurance, const struct payload *payload,
                           const char *why);

/* Fails, with the cause, if it is no ground for status 0. `hidden` is how many outcomes the reduced
 * cell hid. */
bool assurance_check(const struct assurance *assurance, size_t hidden, struct error *error);

/* Fails, with the cause, if outcomes that are recorded from it would pass without testing anything.
 */
bool assurance_admits_record(const struct assurance *assurance, struct error *error);

/* Frees the contents and zeroes it. */
void assurance_free(struct assurance *assurance);
