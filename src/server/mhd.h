/* libmicrohttpd's functions, as `mhd.run` for MHD_run. The library is loaded only by `serve`: with
 * the TLS libraries that it needs, it would be most of the start of every other command. */
#pragma once

#include <microhttpd.h>

#include "base/error.h"

#define MHD_FUNCTIONS(X)                                                                           \
    X(add_response_header)                                                                         \
    X(create_response_from_buffer)                                                                 \
    X(destroy_response)                                                                            \
    X(get_connection_info)                                                                         \
    X(get_daemon_info)                                                                             \
    X(get_timeout)                                                                                 \
    X(lookup_connection_value)                                                                     \
    X(queue_response)                                                                              \
    X(quiesce_daemon)                                                                              \
    X(resume_connection)                                                                           \
    X(run)                                                                                         \
    X(start_daemon)                                                                                \
    X(stop_daemon)                                                                                 \
    X(suspend_connection)

struct mhd {
#define X(name) __typeof__(MHD_##name) *(name);
    MHD_FUNCTIONS(X)
#undef X
};

/* Filled in by mhd_load. */
extern struct mhd mhd;

bool mhd_load(struct error *error);
