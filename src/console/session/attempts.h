/* The history of snippets that were tried, with what each came to. An attempt is a JSON object with
 * "time", "code", "verdict", "layer", "outcome" and "under". */
#pragma once

#include "render/style.h"
#include "research/peel.h"

/* `peel` is NULL for text that was put aside without a run. */
json_t *attempt_new(const char *code, const struct peel *peel);
/* Drops the reference. */
bool attempts_add(json_t *attempt, struct error *error);
/* An array, newest first, in which an attempt that was repeated stands once. */
json_t *attempts_read(void);

/* Whether its code, verdict, outcome or policy has these words, in any case. */
bool attempt_matches(const json_t *attempt, const char *words);
/* Appends one line: its number, time, verdict and how its code starts. */
void attempt_row(struct buf *out, struct style style, size_t number, const json_t *attempt);
