/* The engine's handle on one supervisor process. */
#pragma once

#include "engine/engine.h"
#include "os/message.h"

struct ticket;

struct worker {
    struct worker_plan plan; /* holds a reference to the policy */
    struct watchdog process;
    struct ticket *ticket; /* the engine's: what it is running */
    bool cancelling;       /* it still owes an answer to a cancelled order */
    uint64_t last_used;
};

struct worker *worker_start(const struct worker_plan *plan, struct error *error);
bool worker_suits(const struct worker *worker, const struct request *request);
/* A failure to send shows as the end of the worker's socket. */
void worker_order(struct worker *worker, const struct request *request, bool after_pause);
void worker_cancel(struct worker *worker);
/* Its next message, which is FROM_WORKER_LOST if it has died or is stuck. */
void worker_hear(struct worker *worker, struct message *message);
/* Call it each WATCHDOG_TICK_MS. False if the worker owes no answer, and so needs no watching. */
bool worker_tick(struct worker *worker);
/* Tells it to end and frees the handle. The caller waits for the process that it returns. */
struct watchdog worker_dismiss(struct worker *worker);
