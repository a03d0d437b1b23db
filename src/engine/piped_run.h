/* A run of a script whose three standard streams are pipes of the front end's. */
#pragma once

#include "engine/engine.h"

/* Each is indexed by the stream's number, and is -1 once it is closed. */
struct run_pipes {
    int near[PIPED_STREAM_COUNT]; /* the front end's, which never block */
    int far[PIPED_STREAM_COUNT];  /* the run's; the output ends only once these are closed */
};

/* Close both sides whether or not this works. */
bool run_pipes_open(struct run_pipes *pipes, struct error *error);
/* For `near` or `far`. The second must stay open until the job has ended. */
void run_pipes_close(int side[PIPED_STREAM_COUNT]);

/* As job_run, with the pipes in the place of the request's snippet. Of that, which may be NULL,
 * only the files are taken. */
struct job *piped_run_start(struct engine *engine, const struct request *request,
                            const struct run_pipes *pipes, struct result *result);
