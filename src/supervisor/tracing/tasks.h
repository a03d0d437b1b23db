/* The threads of a run, in all its processes. */
#pragma once

#include "layers/seccomp/calls.h"
#include "protocol/observer_map.h"
#include "supervisor/defence/defence_ops.h"
#include "supervisor/target/target_state.h"

/* A thread's latest call, in case it has to be made again: see restarted_calls.h. */
struct interrupted_sleep {
    int number;
    double began_ms;
    uint64_t timeout; /* its own argument, while a shorter one stands in its place; else 0 */
    bool interrupted;
};

struct task {
    pid_t tid;
    pid_t process;                  /* as we see it */
    pid_t self;                     /* its process, as it sees that itself */
    int origin_line;                /* the snippet's line that started it */
    bool foreign;                   /* its process is not an interpreter that has the observer */
    struct interpreter_facts facts; /* of that interpreter; zero while it is foreign */
    bool spawning;                  /* it is in a call that will add a task */
    bool dead;                      /* a process that its parent may not have waited for */
    struct call call;               /* the latest traced one */
    uint64_t replaced[6];           /* its own arguments, where we have put others; else 0 */
    char *program;                  /* its latest exec, described */
    enum doer program_doer;         /* whose doing that is */
    bool awaited;                   /* it was resumed to the end of `call`, whose result matters */

    bool shows_traceback;     /* it has said so, under a target */
    bool about_to_probe;      /* it has said that the next process it starts is a library's probe */
    bool probing;             /* its process is such a probe */
    bool runs_system_program; /* going by its latest exec */

    struct target_layers layers; /* these are for a target */
    struct layer_change change;
    struct interrupted_sleep sleep;
    pid_t
        started_by; /* the process that started this one, if that was the target's doing; else 0 */
    bool is_jails_own;     /* it runs a fixed command of a script's, which no input has reached */
    bool from_import;      /* its process was there before any snippet */
    bool traced_by_filter; /* a filter of its own sends its latest call to a tracer */
    bool parked;           /* the resident, stopped while its child has the snippet */

    bool in_followed_call; /* these are for the timeline */
    struct call followed;
    char *followed_text;
};

struct tasks {
    struct task **items;
    size_t count;
    size_t born; /* how many there have been */
};

struct task *tasks_add(struct tasks *tasks, pid_t tid);
/* A new task of `parent`'s, whose process is looked up. */
struct task *tasks_add_child(struct tasks *tasks, const struct task *parent, pid_t tid);
/* Among the living; NULL if there is none. */
struct task *tasks_find(const struct tasks *tasks, pid_t tid);
void tasks_remove(struct tasks *tasks, struct task *task);
/* Removes a thread; a process stays, as dead, for as long as it holds its id. */
void tasks_bury(struct tasks *tasks, struct task *task);
/* One that is parked does not count. */
size_t tasks_alive(const struct tasks *tasks);
/* The process ids that the run holds or is about to: zombies and calls under way count. */
size_t tasks_held(struct tasks *tasks);
void tasks_free(struct tasks *tasks);
