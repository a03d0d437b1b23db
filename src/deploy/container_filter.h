/* A seccomp filter for the container around `serve`. It lets the service trace and confine its
 * snippets, and refuses namespaces, mounts and the rest that the reduced cell has no use for. */
#pragma once

#include <jansson.h>

/* As the OCI runtime specification's `linux.seccomp`. */
json_t *container_filter(void);
