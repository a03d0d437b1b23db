/* The spellings that a search has found, and the next one to try. It runs none of them. */
#pragma once

#include "research/mutate/mutation.h"
#include "research/mutate/respellings.h"

/* One spelling, from when it is proposed until it is recorded. Zero-initialise it. */
struct spelling_trial {
    struct move move;
    struct respelling spelling;
    bool may_be_respelled; /* if it turns out to be worth that */
    bool has_route;        /* among its rewrites */
    struct tryout tryout;
    enum aim_match match;
};

enum proposal {
    PROPOSAL_MADE,
    PROPOSAL_IN_VAIN,   /* the next move made nothing new */
    PROPOSAL_MUST_ASK,  /* the next move has to wait for lineage_ask */
    PROPOSAL_NONE_LEFT, /* until a trial is recorded */
};

/* Set the first three, and zero the rest. */
struct lineage {
    struct agenda agenda;
    const struct reach *routes;
    bool follows_objects;       /* the static rules follow bindings, and read class patterns */
    struct forebear *forebears; /* the texts of the agenda, the original first */
    size_t count;
    size_t bytes; /* of all those texts */
    json_t *seen; /* the digests of the texts so far, as keys */
};

void lineage_begin(struct lineage *lineage, const char *original, const struct peel *peel);
/* Begins the trial of a text that has not been tried, if the next move makes one. */
enum proposal lineage_propose(struct lineage *lineage, struct spelling_trial *trial);
/* Has the next few moves made. Nothing may be recorded until this job has ended. */
struct job *lineage_ask(struct lineage *lineage, struct engine *engine);
/* Counts a trial in the mutation. */
void lineage_record(struct lineage *lineage, const struct spelling_trial *trial,
                    struct mutation *mutation);
void lineage_free(struct lineage *lineage);
/* Frees the contents and zeroes it. */
void spelling_trial_free(struct spelling_trial *trial);
