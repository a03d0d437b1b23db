/* Turns a triaged report into a new case. */
#pragma once

#include "research/replay/add.h"
#include "research/triage/triage.h"

/* Why it is not worth a case, which the caller frees; NULL if it is. */
char *triage_unworthy(const struct triage *triage);

/* As add_start, with the class that the peels show and a free name made from the title. */
struct job *triage_save_start(struct engine *engine, const struct triage *triage,
                              const struct add_request *where, struct added *added);
