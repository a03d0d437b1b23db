/* The breach `host`. When a BaseException of the snippet's making has left an adapter's `run`, that
 * is a breach only if the adapter keeps ordinary errors to itself. To learn whether it does, the
 * order goes on with a few control runs of snippets that fail. A worker makes them once for each
 * set of layers that are off, and not before such an exception has come out. */
#pragma once

#include "protocol/worker_protocol.h"

struct fork_server;
struct run;

#define ERROR_TRIAL_COUNT 4

/* An exception that left `run`. */
struct let_out {
    char name[64]; /* of its class; empty if there was none */
    int line;
    int place; /* stands for its traceback; 0 for an ordinary error */
};

/* What an adapter did with the ordinary errors. */
struct error_trials {
    size_t done;
    bool let_one_out;
    bool raised_another; /* it may wrap every error, or only refuse that snippet */
    bool showed_one;     /* it kept one, and said which */
    bool kept_quiet;
    int places[ERROR_TRIAL_COUNT]; /* at which it turned one into a BaseException */
};

/* Zero-initialise it. */
struct containment {
    struct error_trials trials[1U << LAYER_COUNT];
    /* Of the present order. */
    struct let_out let_out;
    bool is_trying;
    struct result result; /* the answer, while the trials are made */
};

/* For NOTICE_LET_OUT. */
void containment_hear(struct run *run, const struct event *said);
/* For an order's first run, once it has its verdict. */
void containment_note(const struct run *run);
/* For an order's complete result. True if trials must come first, and then it keeps a copy as
 * `result`. Otherwise it has added the breach, if there is one. */
bool containment_begin(struct fork_server *server, const struct order *order,
                       struct result *result);
/* While `is_trying`: the order for the next trial, and its snippet, which the caller frees. */
struct order containment_order(const struct order *order);
char *containment_snippet(const struct fork_server *server, const struct order *order);
/* For each trial, once it has its verdict. False if `result` is complete. */
bool containment_continue(const struct run *run, const struct order *order);
/* At the end of each order. */
void containment_forget_order(struct containment *containment);
