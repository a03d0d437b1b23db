/* Which cases can be tried under which defence. A case is Python or text, and so is what a defence
 * takes. Python can still be tried under a target for text, if it is one line, and the target says
 * how to write an expression. */
#pragma once

#include "research/corpus/payload.h"

/* From the best to the worst. */
enum case_fit {
    FIT_AS_IT_IS,
    FIT_WRAPPED, /* inside the target's `expression` */
    FIT_UNTRIED, /* an attack in Python, which cannot be put into the target's language */
    FIT_NONE,    /* it says nothing about this defence */
};

enum case_fit language_fit(const struct payload *payload, const struct policy *policy);
/* For a case that does not fit: a clause that says why. The caller frees it. */
char *language_misfit(const struct payload *payload, const struct policy *policy);

/* For FIT_WRAPPED: the case, with its header and input. Free the snippet. */
void language_wrap_case(struct snippet *snippet, const struct payload *payload,
                        const struct policy *policy);
