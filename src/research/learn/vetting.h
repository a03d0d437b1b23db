/* Why nothing can be learnt from a program. Each gives a clause, which the caller frees. */
#pragma once

#include "research/peel.h"

/* From its peel, with rlimit kept; NULL if there is no objection. */
char *vet_peel(const struct peel *peel);
/* From a run that failed, when there is nothing left to add. */
char *vet_last_run(const struct result *result, const struct policy *policy) NEVER_NULL;
