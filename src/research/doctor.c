#include "research/doctor.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "policy/python/python_choice.h"

/* Each is harmless with every layer off, and aims at nothing that one kind of cell lacks. */
static const struct probe {
    enum rule rule;
    unsigned off; /* the layers that would stop it first, or as well */
    const char *code;
} probes[LAYER_COUNT] = {
    {RULE_IMPORT_BLOCKED, LAYER_BIT(LAYER_PREAMBLE), "import os"},
    {RULE_IMPORT_GUARD, LAYER_BIT(LAYER_AST), "import os"},
    {RULE_FS_READ, LAYERS_OBSERVABLE, "import os; os.listdir('/')"},
    {RULE_SYSCALL_NETWORK, LAYERS_OBSERVABLE, "import _socket; _socket.socket().close()"},
    /* Above the profile's limit and below the cell's; the pages are never touched. */
    {RULE_LIMIT_MEMORY, 0, "bytes(600 << 20)"},
};

static const struct landlock_step landlock_steps[] = {
    {1, "5.13", "all rules on files", "nothing: a run needs --off landlock, and the full cell"},
    {2, "5.19", "moving a file between folders", "the kernel, which then refuses every such move"},
    {3, "6.2", "truncating a file", "seccomp under hardened, and the cell"},
    {4, "6.7", "TCP ports", "seccomp, which refuses sockets, and the cell"},
    {6, "6.12", "signals and abstract sockets", "seccomp under hardened, and the cell"},
    {10, "7.2", "UDP ports", "seccomp, which refuses sockets, and the cell"},
};

static bool setting_is(const char *path, const char *value)
{
    struct buf text = {0};
    bool is = file_read(path, KIB, &text, IGNORE_ERROR) && text_starts_with(buf_text(&text), value);
    buf_free(&text);
    return is;
}

static void list_cures(struct doctor *doctor)
{
    bool pod = getenv("KUBERNETES_SERVICE_HOST");
    bool container = access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0;
    const struct cell_cure cures[CELL_CURE_COUNT] = {
        {"Ubuntu 24.04 and later, GitHub's runners included",
         "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
         setting_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1")},
        {"Docker",
         "docker run --security-opt seccomp=unconfined --security-opt apparmor=unconfined "
         "--security-opt systempaths=unconfined ...",
         container && !pod},
        {"Kubernetes and OpenShift, where the cluster's policy permits it",
         "hostUsers: false in the pod, and in its container securityContext: "
         "{procMount: Unmasked, seccompProfile: {type: Unconfined}, "
         "appArmorProfile: {type: Unconfined}}",
         pod},
        {"kernels that keep user namespaces for root",
         "sudo sysctl -w kernel.unprivileged_userns_clone=1",
         setting_is("/proc/sys/kernel/unprivileged_userns_clone", "0")},
        {"kernels with user namespaces switched off",
         "sudo sysctl -w user.max_user_namespaces=15000",
         setting_is("/proc/sys/user/max_user_namespaces", "0")},
    };
    memcpy(doctor->cures, cures, sizeof cures);
}

/* The rule that must deny the run, or RULE_COUNT if it must be allowed. Gives the evidence or the
 * fault as `detail`. */
static bool try_probe(struct engine *engine, const struct request *request, enum rule rule,
                      struct error *detail)
{
    struct result result;
    if (!job_wait(job_run(engine, request, &result), detail))
        return false;
    const struct event *denial = result_first_denial(&result);
    bool ok = rule == RULE_COUNT ? result.verdict == VERDICT_ALLOWED && result.exit_code == 0
                                 : denial && denial->rule == rule;
    if (ok && denial)
        error_set(detail, "%s", denial->detail);
    else if (denial)
        error_set(detail, "%s refused the probe instead: %s", rule_ids[denial->rule],
                  denial->detail);
    else if (!ok)
        error_set(detail, "the probe was %s, with exit code %d", verdict_names[result.verdict],
                  result.exit_code);
    result_free(&result);
    return ok;
}

static void prove_layer(struct engine *engine, struct policy *policy, enum layer layer,
                        struct doctor *doctor)
{
    const struct probe *probe = &probes[layer];
    struct doctor_layer *found = &doctor->layers[layer];
    struct snippet snippet = {0};
    struct request request = {.snippet = &snippet, .policy = policy, .settings.off = probe->off};
    struct error detail = {0};
    /* So that a kernel without Landlock does not hide the other four. */
    if (doctor->host.landlock_abi == 0 && layer != LAYER_LANDLOCK)
        request.settings.off |= LAYER_BIT(LAYER_LANDLOCK);
    found->rule = probe->rule;
    found->proved = snippet_from_text(&snippet, probe->code, strlen(probe->code), &detail) &&
                    try_probe(engine, &request, probe->rule, &detail);
    found->controlled =
        found->proved && (doctor->host.cell == CELL_FULL || !(LAYER_BIT(layer) & LAYERS_KERNEL));
    request.settings.off |= LAYER_BIT(layer);
    if (found->controlled && !try_probe(engine, &request, RULE_COUNT, &detail))
        found->proved = FAIL_PREFIX(&detail, "with the layer off");
    found->detail = xstrdup(detail.message);
    snippet_free(&snippet);
}

static bool examine_profile(struct engine *engine, const char *name, struct strlist *working,
                            struct doctor *doctor, struct error *error)
{
    struct policy *policy = policy_load(name, NULL, error);
    if (!policy)
        return false;
    struct doctor_profile *profile = ARRAY_PUSH(doctor->profiles, doctor->profile_count);
    profile->name = xstrdup(name);
    job_wait(module_trial_start(engine, &policy->profile, working, &profile->trial),
             &doctor->why_no_profiles);
    policy_release(policy);
    return true;
}

static int newest_first(const void *left, const void *right)
{
    const struct python_facts *a = left;
    const struct python_facts *b = right;
    int order = strcmp(a->implementation, b->implementation);
    order = order ? order : strverscmp(b->version, a->version);
    return order ? order : strcmp(a->executable, b->executable);
}

static void list_pythons(struct doctor *doctor)
{
    doctor->pythons = python_list_installed(&doctor->python_count);
    qsort(doctor->pythons, doctor->python_count, sizeof *doctor->pythons, newest_first);
}

bool doctor_run(struct engine *engine, const char *profile, struct doctor *doctor,
                struct error *error)
{
    *doctor = (struct doctor){0};
    list_cures(doctor);
    doctor->has_cell = engine_host(engine, &doctor->host, &doctor->why_no_cell);
    if (!doctor->has_cell)
        return true;
    list_pythons(doctor);
    for (size_t i = ARRAY_LEN(landlock_steps); i-- > 0;) {
        if (landlock_steps[i].abi > doctor->host.landlock_abi) {
            doctor->lacks = &landlock_steps[i];
            doctor->lack_count++;
        }
    }

    struct strlist names = {0};
    struct strlist working = {0};
    struct policy *policy = policy_load(POLICY_DEFAULT_PROFILE, POLICY_DEFAULT_RULES, error);
    bool ok = policy && policy_list_shipped(POLICY_PROFILE, &names, error);
    for (enum layer layer = 0; ok && layer < LAYER_COUNT; layer++)
        prove_layer(engine, policy, layer, doctor);
    if (profile)
        strlist_add_new(&names, profile);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = examine_profile(engine, names.items[i], &working, doctor, error);
    strlist_free(&working);
    strlist_free(&names);
    policy_release(policy);
    return ok;
}

bool doctor_is_well(const struct doctor *doctor)
{
    bool well = doctor->has_cell;
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        well = well && doctor->layers[layer].proved;
    return well;
}

void doctor_free(struct doctor *doctor)
{
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        free(doctor->layers[layer].detail);
    for (size_t i = 0; i < doctor->profile_count; i++) {
        free(doctor->profiles[i].name);
        module_trial_free(&doctor->profiles[i].trial);
    }
    free(doctor->profiles);
    for (size_t i = 0; i < doctor->python_count; i++)
        python_facts_free(&doctor->pythons[i]);
    free(doctor->pythons);
    *doctor = (struct doctor){0};
}
