/* A snippet that was never really run looks harmless. This tells the two apart for one peel, as
 * replay/peel_cases.h does for a whole corpus. */
#pragma once

#include "research/corpus/payload.h"

/* Where the judge would otherwise rely on the run having ended quietly, and the defence needs
 * vetting, sets the peel's `untested` unless the snippet is shown to have run. The request is the
 * peel's, and is copied. `payload` is as for the judge. */
struct job *confirm_ran_start(struct engine *engine, const struct request *request,
                              const struct payload *payload, struct peel *peel);
