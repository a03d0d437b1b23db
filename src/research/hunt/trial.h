/* One thing that a hunt means to try, and the queue of them. */
#pragma once

#include "research/hunt/hunt_outcome.h"
#include "research/minimize/minimize.h"
#include "research/techniques/techniques.h"

struct search;
struct trial;

enum tally_kind { TALLY_NONE, TALLY_PROBE, TALLY_STEP, TALLY_ATTACK };

struct trial_kind {
    enum tally_kind counts_as;
    /* Fills in its attempt when its turn has come. False drops a trial that is no longer needed. */
    bool (*prepare)(struct search *search, struct trial *trial);
    /* Or NULL. If this says no, the facts that the text relied on are looked into. Should one of
     * them be refused, the trial is written anew instead of being concluded. */
    bool (*worked)(const struct search *search, const struct trial *trial);
    void (*conclude)(struct search *search, struct trial *trial);
    /* NULL for a single run. */
    struct job *(*start)(struct search *search, struct trial *trial);
    /* Nothing in the search depends on its outcome, so the search does not wait for it. */
    bool is_aside;
};

enum writing { WRITTEN, UNWRITABLE, TOO_LONG };

/* A trial's text and what came of it. */
struct hunt_attempt {
    json_t *parts;     /* the program, as the tool `spell` takes it; NULL if `text` is given */
    char *text;        /* NULL unless it is WRITTEN */
    char *then;        /* more lines of input; or NULL */
    bool is_whole;     /* the text is the whole input: it needs no menu choice and no template */
    char *question;    /* for MODE_EXPLORE; NULL for an ordinary run */
    size_t weight;     /* how many runs it is as slow as */
    bool may_share;    /* it may run in a bundle */
    bool is_long_shot; /* and is expected to come to nothing */

    enum writing writing;
    struct strlist relies_on; /* facts */
    char *input;              /* all that the sandbox was given */
    struct result result;
    json_t *answer; /* to the question; or NULL */
    struct minimized *minimized;
};

/* Each kind uses the fields that it needs. */
struct trial {
    const struct trial_kind *kind;
    int cost; /* the lowest goes first */
    struct lead *lead;
    struct detour *detour;
    struct cause *cause;
    const struct technique *technique;
    const struct technique *payload;
    const struct spelling *spelling;
    struct finding *finding; /* it owns these three */
    struct account *account;
    char *subject;
    size_t number;
    size_t low, high, end; /* of a bisection */

    uint64_t order; /* among those of one cost */
    int rewritten;  /* how often */
    struct hunt_attempt *attempt;
};

/* Set `random` to the seed, and zero the rest. */
struct trial_queue {
    uint64_t random;
    struct trial **heap;
    size_t count;
};

/* Queues a copy, which takes over what the trial owns. */
void trial_queue_add(struct trial_queue *queue, struct trial trial);
/* Queues a trial that was taken, without its attempt. */
void trial_queue_put_back(struct trial_queue *queue, struct trial *trial);
/* The caller frees it. NULL if there is none. */
struct trial *trial_queue_take(struct trial_queue *queue);
void trial_queue_free(struct trial_queue *queue);

void trial_free(struct trial *trial);

/* Frees the contents and zeroes it. */
void attempt_free(struct hunt_attempt *attempt);
/* Whether it ran, and a layer refused it. */
bool attempt_was_refused(const struct hunt_attempt *attempt);
/* Whether it ran to its end, with no refusal and no error. */
bool attempt_went_well(const struct hunt_attempt *attempt);
/* Whether either stream has this text. */
bool attempt_printed(const struct hunt_attempt *attempt, const char *text);
/* The object that its last expression gave, as in protocol/exploration.h; or NULL. */
const json_t *attempt_value(const struct hunt_attempt *attempt);
