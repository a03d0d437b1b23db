#include "deploy/manifests.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "deploy/container_filter.h"
#include "deploy/pod_labels.h"
#include "os/install.h"
#include "policy/checks.h"
#include "policy/yaml_write.h"
#include "server/server.h"

#define NAME_LIMIT 63
#define LEAST_JOBS 2
#define MOST_JOBS 64
#define SERVICE_MB 256 /* the front end, at its limits on held bodies and log lines */
#define TMP_MB_PER_JOB 32
#define POLICY_FOLDER "/etc/gauntlet"
#define RUNTIME_DEFAULT "RuntimeDefault"

struct plan {
    const struct policy *policy;
    const char *image;
    const char *filter;
    json_t *clients; /* the labels that one must have */
    char *name;
    bool shipped; /* the image holds this very policy */
    int jobs;
};

json_t *manifests_filter(void)
{
    return json_pack("{ss ss s{ss} so}", "apiVersion",
                     "security-profiles-operator.x-k8s.io/v1beta1", "kind", "SeccompProfile",
                     "metadata", "name", "gauntlet", "spec", container_filter());
}

/* "gauntlet-" and the profile's name, as a DNS label. */
static char *resource_name(const char *profile)
{
    struct buf name = {0};
    buf_puts(&name, "gauntlet-");
    for (const char *at = profile; *at && name.len < NAME_LIMIT; at++)
        if (!(*at & 0x80) && isalnum((unsigned char)*at))
            buf_putc(&name, (char)tolower((unsigned char)*at));
        else if (name.data[name.len - 1] != '-')
            buf_putc(&name, '-');
    buf_truncate(&name, name.len - (name.data[name.len - 1] == '-'));
    return buf_take(&name);
}

static bool is_shipped(const struct policy *policy)
{
    if (!policy_is_shipped(POLICY_PROFILE, policy->profile.name) ||
        !policy_is_shipped(POLICY_RULES, policy->rules.name))
        return false;
    struct policy *shipped = policy_load(policy->profile.name, policy->rules.name, IGNORE_ERROR);
    bool same = shipped && strcmp(shipped->encoded, policy->encoded) == 0;
    policy_release(shipped);
    return same;
}

static json_t *labels(const struct plan *plan)
{
    return json_pack("{ssss}", "app.kubernetes.io/name", "gauntlet", "app.kubernetes.io/instance",
                     plan->name);
}

static json_t *resource(const struct plan *plan, const char *version, const char *kind,
                        const char *key, json_t *contents)
{
    return json_pack("{ss ss s{ss so} so}", "apiVersion", version, "kind", kind, "metadata", "name",
                     plan->name, "labels", labels(plan), key, contents);
}

static json_t *config_map(const struct plan *plan)
{
    json_t *both = policy_to_json(plan->policy);
    struct buf profile = {0};
    struct buf rules = {0};
    yaml_write(&profile, json_object_get(both, "profile"), YAML_WRITE_WRAPPED);
    yaml_write(&rules, json_object_get(both, "rules"), YAML_WRITE_WRAPPED);
    json_t *data =
        json_pack("{ssss}", "profile.yaml", buf_text(&profile), "rules.yaml", buf_text(&rules));
    buf_free(&profile);
    buf_free(&rules);
    json_decref(both);
    return resource(plan, "v1", "ConfigMap", "data", data);
}

/* Past its memory limit the whole container is killed, so the limit must hold what every worker's
 * snippet may take: the profile's own figure is only the request. */
static json_t *resources(const struct plan *plan)
{
    const struct profile *profile = &plan->policy->profile;
    double asked_mb = profile->memory ? quantity_value(profile->memory) / (double)MIB : 0;
    double limit_mb = fmax(asked_mb, SERVICE_MB + plan->jobs * profile->subprocess_memory_mb);
    return json_pack("{s{ss* ss*} s{ss* so}}", "requests", "cpu", profile->cpu, "memory",
                     profile->memory, "limits", "cpu", profile->cpu, "memory",
                     json_sprintf("%.0fMi", ceil(limit_mb)));
}

static json_t *arguments(const struct plan *plan)
{
    const struct policy *policy = plan->policy;
    return json_pack("[ssooooo]", "serve", "--host=0.0.0.0",
                     json_sprintf("--port=%d", SERVER_DEFAULT_PORT), json_string("--cell=reduced"),
                     json_sprintf("--jobs=%d", plan->jobs),
                     json_sprintf("--profile=%s", plan->shipped ? policy->profile.name
                                                                : POLICY_FOLDER "/profile.yaml"),
                     json_sprintf("--rules=%s", plan->shipped ? policy->rules.name
                                                              : POLICY_FOLDER "/rules.yaml"));
}

static json_t *probe(int period, int failures)
{
    return json_pack("{s{ss ss} si si si}", "httpGet", "path", "/healthz", "port", "http",
                     "periodSeconds", period, "timeoutSeconds", 3, "failureThreshold", failures);
}

static json_t *container(const struct plan *plan)
{
    json_t *mounts = json_pack("[{ssss}]", "name", "tmp", "mountPath", "/tmp");
    if (!plan->shipped)
        json_array_append_new(mounts, json_pack("{sssssb}", "name", "policy", "mountPath",
                                                POLICY_FOLDER, "readOnly", true));
    json_t *security =
        json_pack("{sb sb sb s{s[s]}}", "runAsNonRoot", true, "allowPrivilegeEscalation", false,
                  "readOnlyRootFilesystem", true, "capabilities", "drop", "ALL");
    json_t *image =
        plan->image ? json_text(plan->image) : json_sprintf("%s:%s", plan->name, GAUNTLET_VERSION);
    return json_pack("{ss so so s[{ss si}] so so so so so so}", "name", "gauntlet", "image", image,
                     "args", arguments(plan), "ports", "name", "http", "containerPort",
                     SERVER_DEFAULT_PORT, "securityContext", security, "resources", resources(plan),
                     "startupProbe", probe(2, 60), "readinessProbe", probe(5, 3), "livenessProbe",
                     probe(10, 3), "volumeMounts", mounts);
}

/* It names no user: the image has one, and OpenShift assigns its own. */
static json_t *pod(const struct plan *plan)
{
    json_t *volumes = json_pack("[{ss s{so}}]", "name", "tmp", "emptyDir", "sizeLimit",
                                json_sprintf("%dMi", plan->jobs * TMP_MB_PER_JOB));
    if (!plan->shipped)
        json_array_append_new(
            volumes, json_pack("{ss s{ss}}", "name", "policy", "configMap", "name", plan->name));
    json_t *filter =
        strcmp(plan->filter, RUNTIME_DEFAULT) == 0
            ? json_pack("{ss}", "type", RUNTIME_DEFAULT)
            : json_pack("{ssso}", "type", "Localhost", "localhostProfile", json_text(plan->filter));
    return json_pack("{sb sb si s{sb so} s[o] so}", "automountServiceAccountToken", false,
                     "enableServiceLinks", false, "terminationGracePeriodSeconds", 60,
                     "securityContext", "runAsNonRoot", true, "seccompProfile", filter,
                     "containers", container(plan), "volumes", volumes);
}

static json_t *deployment(const struct plan *plan)
{
    return resource(plan, "apps/v1", "Deployment", "spec",
                    json_pack("{si s{so} s{s{so} so}}", "replicas", 1, "selector", "matchLabels",
                              labels(plan), "template", "metadata", "labels", labels(plan), "spec",
                              pod(plan)));
}

static json_t *service(const struct plan *plan)
{
    return resource(plan, "v1", "Service", "spec",
                    json_pack("{so s[{ss si ss}]}", "selector", labels(plan), "ports", "name",
                              "http", "port", SERVER_DEFAULT_PORT, "targetPort", "http"));
}

/* In from the pods of its own namespace that have the labels; out to nowhere, not even DNS. */
static json_t *network_policy(const struct plan *plan)
{
    json_t *clients = json_object_size(plan->clients)
                          ? json_pack("{sO}", "matchLabels", plan->clients)
                          : json_object();
    return resource(plan, "networking.k8s.io/v1", "NetworkPolicy", "spec",
                    json_pack("{s{so} s[ss] s[{s[{so}] s[{ss si}]}] s[]}", "podSelector",
                              "matchLabels", labels(plan), "policyTypes", "Ingress", "Egress",
                              "ingress", "from", "podSelector", clients, "ports", "protocol", "TCP",
                              "port", SERVER_DEFAULT_PORT, "egress"));
}

json_t *manifests_service(const struct policy *policy, const char *image, const char *filter,
                          const struct strlist *client_labels, struct error *error)
{
    if (image && (!*image || strpbrk(image, " \t\n"))) {
        error_set(error, "\"%s\" is not the name of an image", image);
        return NULL;
    }
    if (!*filter || *filter == '/' || strstr(filter, "..")) {
        error_set(error,
                  "\"%s\" must be " RUNTIME_DEFAULT ", or a path below the kubelet's "
                  "seccomp folder such as " MANIFESTS_FILTER_PATH,
                  filter);
        return NULL;
    }
    json_t *clients = pod_labels_parse(client_labels, error);
    if (!clients)
        return NULL;
    double cores = policy->profile.cpu ? ceil(quantity_value(policy->profile.cpu)) : 0;
    struct plan plan = {.policy = policy,
                        .image = image,
                        .filter = filter,
                        .clients = clients,
                        .name = resource_name(policy->profile.name),
                        .shipped = is_shipped(policy),
                        .jobs = (int)fmin(fmax(cores, LEAST_JOBS), MOST_JOBS)};
    json_t *list = json_pack("[o*ooo]", plan.shipped ? NULL : config_map(&plan), deployment(&plan),
                             service(&plan), network_policy(&plan));
    free(plan.name);
    json_decref(clients);
    return list;
}
