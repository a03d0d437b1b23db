/* One child of the fork server, from its making to its verdict. */
#pragma once

#include "protocol/notice.h"
#include "supervisor/evidence/evidence_state.h"
#include "supervisor/evidence/resource_meter.h"
#include "supervisor/fork_server.h"
#include "supervisor/tracing/tasks.h"

/* How the supervisor reaches the child. */
struct run_child {
    int socket;       /* until it is ready */
    int stdin_file;   /* -1 unless its defence reads that, or its order has input */
    int stdin_reader; /* the child's own descriptor of a snippet in that, with its position; or -1
                       */
    bool is_piped;    /* that is its order's own pipe */
    int fds[RUN_FD_COUNT];
    pid_t pid;
    uint64_t input_address;
};

/* What run_start was asked for. It does not change until the next start, except that a piped
 * run's source grows with what it reads. */
struct run_order {
    char *question; /* of MODE_EXPLORE, for a Python that joins; otherwise NULL */
    char *source;
    size_t source_size; /* it may hold NUL */
    enum request_mode mode;
    struct watch_order watch;
    struct limits limits;
    struct limits policy_limits; /* the rule set's, before the cell narrowed them */
};

struct run_times {
    double started_ms;
    double sampled_ms;
    double first_ended_ms; /* when its first process did; 0 until then */
};

/* How it ends, which the tracer finds out. */
struct run_end {
    bool begun;       /* its processes have been told to die */
    bool over;        /* none of them will run again */
    bool stopped;     /* it was we who ended it */
    bool lost;        /* something outside did */
    int fatal_signal; /* what the first process really died of */
    int status;
    char *failure; /* Gauntlet could not do its job */
};

struct run {
    struct fork_server *server;
    struct confinement confinement;
    struct run_child child;
    struct run_order ordered;
    struct run_times times;

    /* tracing/ */
    struct tasks tasks;
    enum phase phase;
    bool checked; /* the snippet was found valid */
    struct run_end end;

    /* evidence/ */
    struct decoy_state decoys;
    struct grant_cache grants;
    struct resource_meter meter;
    struct run_output output;
    struct timeline_state timeline;

    /* target/ */
    struct target_state target;

    struct result result;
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
/* A descriptor of its working folder, or -1. */
int run_open_scratch(const struct run *run);
bool run_layer_on(const struct run *run, enum layer layer);
/* Tells MODE_EXPLORE the secrets to look for. `input` is the address of a run_input. */
bool run_write_sought(const struct run *run, pid_t tid, uint64_t input);

/* Kills a process that a signal would have ended with a core dump. */
void run_kill_in_place_of(struct run *run, const struct task *task, int signal);
/* Kills all its processes but a resident. `stopped` says that this is not its own ending. */
void run_end(struct run *run, bool stopped);
void run_fail(struct run *run, const char *message);
/* Kills what is left. Accepts NULL. */
void run_free(struct run *run);
