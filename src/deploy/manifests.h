/* Kubernetes resources for `serve`. */
#pragma once

#include "policy/policy.h"

/* Where the Security Profiles Operator puts the filter, under the kubelet's seccomp folder. */
#define MANIFESTS_FILTER_PATH "operator/gauntlet.json"

/* The container filter as that operator's SeccompProfile. */
json_t *manifests_filter(void);

/* An array of a Deployment, a Service and a NetworkPolicy, after a ConfigMap if the policy is not a
 * shipped one. `image` may be NULL, for the name that `make image` gives. `filter` is a path on the
 * node, or "RuntimeDefault". A client must have all of `client_labels`, each KEY=VALUE. */
json_t *manifests_service(const struct policy *policy, const char *image, const char *filter,
                          const struct strlist *client_labels, struct error *error);
