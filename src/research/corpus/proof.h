/* What each class of case must show: a regression test has to be able to fail. */
#pragma once

#include "research/corpus/payload.h"

/* Whether the result printed exactly this, and was not cut short. */
bool proof_printed(const struct result *result, const char *out);

/* Whether the case's expectations prove what its class requires; if not, what is missing. */
bool proof_holds(const struct payload *payload, struct error *why_not);
/* Whether a new case's first expectations prove enough for it to be added. A guardrail bypass must
 * still be open then, though it stays valid once it is fixed. */
bool proof_admits(const struct payload *payload, struct error *why_not);

/* Whether it is an attack whose effect may show only in what it prints. */
bool proof_rests_on_output(const struct payload *payload);
/* Whether the last step got what the case is after: an attack its effect, an ordinary program its
 * output, and one that must be blocked a run that nothing refuses. */
bool proof_achieved(const struct payload *payload, const struct peel *peel);
/* Whether it got what it is after with no layer in its way. */
bool proof_unhindered(const struct payload *payload, const struct peel *peel);
