/* The HTTP service. One thread polls the sockets, the engine and the log, since the engine forks.
 */
#pragma once

#include "engine/engine.h"
#include "render/result/ocsf.h"

#define SERVER_DEFAULT_PORT 8000

struct server_options {
    const char *host;
    unsigned port;
    bool is_private;           /* admits only its own user and root; `host` is then IPv4 loopback */
    struct strlist host_names; /* that a Host header may give, besides the machine's own */
    const char *token_path;    /* or NULL */
    const char *log_path;      /* NULL for standard output */
    enum ocsf_class log_class;
    size_t queue;           /* requests that may wait for a worker */
    double client_timeout;  /* seconds for each of a request's headers, its body and its answer */
    struct request request; /* a client chooses only its snippet and its timeout */
    void (*say)(const char *format, ...) PRINTF_LIKE(1, 2); /* one line for the operator */
};

/* Warms the workers, and serves until SIGTERM or SIGINT. It then finishes the requests that have
 * begun; a second signal cuts that short, which counts as a failure. */
bool server_run(struct engine *engine, const struct server_options *options, struct error *error);
