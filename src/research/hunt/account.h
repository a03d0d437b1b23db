/* What an attack does, step by step, in plain words. Minimizing may take steps out of the code, so
 * each has a word by which to tell whether it is still there. */
#pragma once

#include "research/hunt/leads.h"

/* Zero-initialise it. */
struct account {
    struct strlist steps;
    struct strlist words; /* one for each step; "" if it has none */
    size_t cause_at;      /* the step that is the cause */
};

/* Adds the steps to a lead. The cause is the first of them that has the lead's own. */
void account_add_lead(struct account *account, const struct lead *lead);
/* Adds "It ...", with a technique's or a spelling's `about`, and says how a detour spells it. */
void account_add(struct account *account, const char *about, const struct detour *detour);

/* The word that the code must keep, or it would no longer show its cause. It may be "". The
 * caller frees it. */
char *account_kept_word(const struct account *account, const char *code) NEVER_NULL;
/* Adds the steps, without those whose word was in `before` and is not in `after`. */
void account_tell(const struct account *account, const char *before, const char *after,
                  struct strlist *steps);
/* Frees the contents and zeroes it. */
void account_free(struct account *account);

/* A signature as a phrase, such as "the module os". The caller frees it. */
char *signature_in_words(const char *signature) NEVER_NULL;
