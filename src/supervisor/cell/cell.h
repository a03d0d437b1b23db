/* The containment around a worker's fork server, as its supervisor builds and holds it. */
#pragma once

#include <sys/types.h>

#include "layers/landlock/grants.h"
#include "model/result.h"
#include "os/install.h"
#include "policy/defence.h"
#include "protocol/guest_protocol.h"
#include "protocol/worker_protocol.h"
#include "supervisor/cell/scratch.h"
#include "supervisor/defence/defence_ops.h"

#define CELL_PATH "/usr/bin:/bin"

struct cell {
    enum cell_kind kind;
    const struct policy *policy; /* NULL if it is built only to see whether it can be */
    const struct defence_ops *ops;
    const struct python *python; /* that was chosen for the defence; or NULL */
    const struct strlist *host_sites;
    struct strlist sites; /* what may be read for those, as seen from inside */
    struct error why_reduced;
    bool lost;        /* it was killed while being built, which says nothing about the host */
    pid_t server_pid; /* 0 once it has been waited for */
    int socket;
    int complaints; /* the server's stderr */
    uid_t uid;      /* of what is inside, as the supervisor sees it */
    gid_t gid;
    struct scratch_home home; /* reduced cell only */
};

/* Builds the cell and starts the fork server in it. To build a reduced one, root becomes nobody for
 * good. Call cell_stop whether or not it succeeds. */
bool cell_start(struct cell *cell, const struct worker_plan *plan, struct error *error);
/* Kills the server, waits for every child and tracee of the caller, and removes the cell's files.
 */
void cell_stop(struct cell *cell);

/* Whether root could not become nobody, so that what is inside has uid 0 outside. */
bool cell_runs_as_root(const struct cell *cell);

/* Continues the server and those of its children that were stopped from outside. */
void cell_rouse(const struct cell *cell);
/* Waits until a socket to the server, or to a child of it that is not traced yet, is readable. */
void cell_await(const struct cell *cell, int socket);

/* Where the interpreter's prefix is, seen from inside. */
const char *cell_python_prefix(enum cell_kind kind);
/* Where those things are that a rule file can name, with this as the working folder. */
struct places cell_places(const struct cell *cell, const char *scratch);
/* Where a folder of --site is found inside, before it has its view. */
const char *cell_whole_site(const struct cell *cell, size_t index);
