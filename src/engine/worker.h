/* The engine's handle on one supervisor process. */
#pragma once

#include <sys/types.h>

#include "engine/engine.h"

struct ticket;

struct worker {
    struct worker_plan plan; /* holds a reference to the policy */
    pid_t pid;
    int socket;
    struct ticket *ticket; /* the engine's: what it is running */
    bool cancelling;       /* it still owes an answer to a cancelled order */
    uint64_t last_used;
};

struct worker *worker_start(const struct worker_plan *plan, struct error *error);
bool worker_suits(const struct worker *worker, const struct request *request);
/* A failure to send shows as the end of the worker's socket. */
void worker_order(struct worker *worker, const struct request *request);
void worker_cancel(struct worker *worker);
/* Tells it to end and frees the handle. The caller waits for the process that it returns. */
pid_t worker_dismiss(struct worker *worker);
