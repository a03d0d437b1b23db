/* Peels one spelling of a snippet and, if it may be respelled in its turn, gets its outline. */
#pragma once

#include "research/mutate/aim.h"
#include "research/mutate/parsed.h"

/* What the trials of one search share. It must outlive their jobs. */
struct trial_plan {
    struct request request;      /* its snippet gives the input */
    struct policy *reader;       /* a policy that can outline a snippet, as no target can */
    const struct peel *original; /* NULL until that has been peeled */
};

/* Zero-initialise it. */
struct spelling_trial {
    struct peel peel;
    enum aim_match match; /* the original reaches its own aim */
    struct parsed parsed; /* its text is NULL unless it was outlined */
};

/* The text is copied. */
struct job *spelling_trial_start(struct engine *engine, const struct trial_plan *plan,
                                 const char *text, bool wants_outline,
                                 struct spelling_trial *trial);
/* Frees the contents and zeroes it. */
void spelling_trial_free(struct spelling_trial *trial);
