/* What becomes of each connection and request: libmicrohttpd's callbacks. A request whose snippet
 * is with the engine is suspended, and the engine's callback resumes it. */
#pragma once

#include "server/access_control.h"
#include "server/clients.h"
#include "server/findings_log.h"
#include "server/mhd.h"
#include "server/server.h"

struct service {
    const struct server_options *options;
    struct engine *engine;
    struct access_control control;
    struct findings_log findings;
    struct clients clients;
    size_t capacity;                 /* runs that may be with the engine, started or queued */
    size_t held;                     /* bytes of the bodies that are arriving or with the engine */
    bool stopping;                   /* no new request may run */
    LIST_HEAD(, exchange) exchanges; /* from a request's headers to the end of its answer */
};

/* The daemon takes over the socket. It has no thread: call mhd.run. */
struct MHD_Daemon *service_start(struct service *service, int listener, struct error *error);
/* Cancels the runs that are left, answers their clients if it can at once, and frees the daemon. */
void service_stop(struct service *service, struct MHD_Daemon *daemon);

/* The most connections that can be open at once. */
size_t service_connection_limit(const struct service *service);
