#include "engine/piped_run.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

bool run_pipes_open(struct run_pipes *pipes, struct error *error)
{
    memset(pipes, -1, sizeof *pipes);
    for (int stream = 0; stream < PIPED_STREAM_COUNT; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return FAIL_ERRNO(error, "cannot make a pipe for the run");
        bool inward = stream == STDIN_FILENO;
        pipes->near[stream] = ends[inward];
        pipes->far[stream] = ends[!inward];
        fcntl(pipes->near[stream], F_SETFL, O_NONBLOCK);
    }
    /* So that a script can open /dev/stdin, whichever user it runs as, but not write to it. */
    fchmod(pipes->far[STDIN_FILENO], S_IRUSR | S_IRGRP | S_IROTH);
    return true;
}

void run_pipes_close(int side[PIPED_STREAM_COUNT])
{
    for (int stream = 0; stream < PIPED_STREAM_COUNT; stream++)
        fd_close(&side[stream]);
}

struct job *piped_run_start(struct engine *engine, const struct request *request,
                            const struct run_pipes *pipes, struct result *result)
{
    json_t *files = request->snippet ? json_object_get(request->snippet->input, "files") : NULL;
    struct snippet nothing = {.text = (char[]){""},
                              .input = files ? json_pack("{sO}", "files", files) : NULL};
    struct request piped = *request;
    piped.snippet = &nothing;
    piped.piped_streams = pipes->far;
    struct job *job = job_run(engine, &piped, result);
    json_decref(nothing.input);
    return job;
}
