/* One spelling's peel, and what its last expression comes to with its blockers off. */
#pragma once

#include "research/peel.h"

enum value_wanted {
    VALUE_UNWANTED,
    VALUE_AS_IT_IS,
    VALUE_PRINTED, /* if its last line is a call of print, that of the argument */
};

/* Zero-initialise it. */
struct tryout {
    struct peel peel;
    /* The signature of the value, as in protocol/exploration.h. NULL if that is None or was not
     * seen. It is not sought after a breach, a refusal or an error. */
    char *value;
    size_t lines;
};

/* The request is copied. If the value is wanted, the runs are watched too. */
struct job *tryout_start(struct engine *engine, const struct request *request,
                         enum value_wanted wanted, struct tryout *tryout);
/* Whether, with its blockers off, it ran to its end with no refusal and no error. */
bool tryout_ended_well(const struct peel *peel);
/* Frees the contents and zeroes it. */
void tryout_free(struct tryout *tryout);
