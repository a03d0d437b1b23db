/* A supervisor's state, and the steps that take one order from its arrival to its answer.
 * supervisor.c waits for what happens, and calls these. */
#pragma once

#include "os/message.h"
#include "supervisor/interim.h"
#include "supervisor/secrets/comparison.h"
#include "supervisor/secrets/early_twin.h"
#include "supervisor/spares.h"

/* How long an answer has the processors to itself, unless another order comes. */
#define ANSWER_HEAD_START_MS 1
#define IDLE_AFTER_MS 300

struct supervisor {
    struct fork_server server;
    int engine;
    int signals;
    bool done;

    bool ordered;
    bool cancelled;
    struct order order;
    struct buf source;
    struct buf input; /* packed */
    struct buf question;
    int piped_streams[PIPED_STREAM_COUNT];
    double waiting_since_ms; /* for the order's child */
    struct run *current;
    struct comparison comparison;
    struct early_twin twin;
    struct interim interim;
    bool held_up;           /* we were stopped and continued since its clock started */
    bool secrets_are_known; /* a snippet has given them away */
    struct spares spares;
    size_t meter_files; /* how many of its memory files there are descriptors for */

    /* The last run, from its answer until it is cleared away and a spare takes its place. */
    struct run *answered;
    struct order answered_order;
    double answered_ms;
    bool idle; /* its spares have been thinned since */
};

/* Sends the engine a message that is text. */
void supervisor_tell(struct supervisor *self, uint32_t type, const char *text);
/* Tells it why the supervisor ends, unless that has been said. */
void supervisor_quit(struct supervisor *self, uint32_t type, const char *why);
/* When the fork server's socket is readable. */
void supervisor_hear_server(struct supervisor *self);

/* For those two messages from the engine. The first takes over a piped order's streams. */
void order_take(struct supervisor *self, struct message *message);
void order_cancel(struct supervisor *self);
/* After each wait: finds the order a child, starts its run or concludes that, as is due. */
void order_advance(struct supervisor *self);
