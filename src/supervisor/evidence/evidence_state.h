/* What the modules of this folder keep for each run. Zero is how each begins. */
#pragma once

#include <sys/stat.h>

#include "layers/landlock/grants.h"
#include "model/decoy.h"
#include "supervisor/evidence/output.h"
#include "supervisor/secrets/secret_values.h"

#define RUN_CONNECTION_LIMIT 16

/* decoy_checks.c */
struct decoy_state {
    struct stat planted[DECOY_FILE_COUNT]; /* as decoys_reset left them; or zero */
    int connections[RUN_CONNECTION_LIMIT];
    size_t connection_count;
    bool touched;   /* it made a traced call, without which no decoy can be reached */
    bool signalled; /* it sent a signal, so a SIGKILL may be its own */
};

/* attribution.c, which builds them when they are first needed. */
struct grant_cache {
    struct grants of[2]; /* the layer's and the reduced cell's */
    bool built;
};

/* output.c, and secrets/leaks.c, which says what to search it for. */
struct run_output {
    struct stream streams[2];
    struct secret_values secrets;
    struct sought sought[SECRET_COUNT];
};

/* timeline.c */
struct timeline_state {
    long calls_left; /* that may be followed */
    bool ran_out;
    size_t events_seen;
    size_t breaches_seen;
};
