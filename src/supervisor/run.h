/* One child of the fork server, from its making to its verdict. */
#pragma once

#include "layers/landlock/grants.h"
#include "protocol/notice.h"
#include "supervisor/evidence/output.h"
#include "supervisor/evidence/resource_meter.h"
#include "supervisor/fork_server.h"
#include "supervisor/tracing/tasks.h"

#define RUN_CONNECTION_LIMIT 16

struct timeline_state {
    long calls_left; /* that may be followed */
    bool ran_out;
    size_t events_seen;
    size_t breaches_seen;
};

struct run {
    struct fork_server *server;
    struct confinement confinement;
    int socket;     /* until the child is ready */
    int stdin_file; /* -1 unless its defence reads that, or its order has input */
    bool is_piped;  /* that is its order's own pipe */
    int fds[RUN_FD_COUNT];
    pid_t pid;
    struct tasks tasks;
    enum phase phase;
    uint64_t input_address;

    char *source;
    enum request_mode mode;
    struct watch_order watch;
    struct limits limits;
    struct limits own_limits; /* the rule set's, before the cell narrowed them */
    double started_ms;
    double sampled_ms;
    double first_ended_ms; /* when its first process did; 0 until then */
    struct secret_values secrets;
    struct sought sought[SECRET_COUNT];
    struct stream streams[2];
    struct stat decoys[DECOY_FILE_COUNT]; /* as decoys_reset left them; or zero */
    struct resource_meter meter;
    struct grants grants[2]; /* the layer's and the reduced cell's; built when first needed */
    bool grants_built;
    int connections[RUN_CONNECTION_LIMIT];
    size_t connection_count;
    bool touched;   /* it made a traced call, without which no decoy can be reached */
    bool signalled; /* it sent a signal, so a SIGKILL may be its own */

    struct timeline_state timeline;
    struct target_state target;

    struct result result;
    bool checked;     /* the snippet was found valid */
    bool ending;      /* its processes have been told to die */
    bool over;        /* none of them will run again */
    bool stopped;     /* it was we who ended it */
    bool lost;        /* something outside did */
    int fatal_signal; /* what the first process really died of */
    int status;
    char *failure; /* Gauntlet could not do its job */
};

/* Asks the fork server for a child confined for this order. */
struct run *run_prepare(struct fork_server *server, const struct order *order,
                        enum readiness readiness, struct error *error);
bool run_suits(const struct run *run, const struct order *order);
/* When its socket is readable: starts to trace the child. */
void run_hear(struct run *run);
/* For a waiting child, once `phase` says what comes next: hands over the snippet and starts the
 * clock. `given` is its packed input, or NULL to keep the child's place for that unused. */
void run_start(struct run *run, const struct order *order, const char *source, size_t len,
               const struct buf *given);
bool run_has_started(const struct run *run);
/* What its defence can do. */
const struct defence *run_defence(const struct run *run);
/* For a target's own files to read its facts from; NULL under a rule set. */
const struct target *run_target(const struct run *run);
/* A descriptor of its working folder, or -1. */
int run_open_scratch(const struct run *run);
bool run_layer_on(const struct run *run, enum layer layer);

/* Kills a process that a signal would have ended with a core dump. */
void run_kill_in_place_of(struct run *run, const struct task *task, int signal);
/* Kills all its processes but a resident. `stopped` says that this is not its own ending. */
void run_end(struct run *run, bool stopped);
void run_fail(struct run *run, const char *message);
/* Kills what is left. Accepts NULL. */
void run_free(struct run *run);
