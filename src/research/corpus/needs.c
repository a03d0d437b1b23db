#include "research/corpus/needs.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "research/corpus/version.h"

/* Prints one digit a module. */
#define PROBE                                                                                      \
    "from importlib.util import find_spec\n"                                                       \
    "for name in %s:\n"                                                                            \
    "    top = name.partition('.')[0]\n"                                                           \
    "    print(int(top.isidentifier() and find_spec(top) is not None), end='')\n"

struct probe_job {
    struct job job;
    const struct strlist *modules;
    struct strlist *missing;
    struct result result;
};

static void release(void *context)
{
    result_free(&((struct probe_job *)context)->result);
}

static void on_result(void *context)
{
    struct probe_job *self = context;
    const struct result *result = &self->result;
    bool ok = result->out.len == self->modules->count ||
              FAIL(&self->job.error, "cannot tell which modules are installed: %s",
                   buf_text(&result->err));
    for (size_t i = 0; ok && i < self->modules->count; i++)
        if (result->out.data[i] != '1')
            strlist_add_new(self->missing, self->modules->items[i]);
    job_end(&self->job, ok);
}

struct job *needs_probe_start(struct engine *engine, const struct strlist *modules,
                              struct strlist *missing)
{
    struct probe_job *self = job_new(engine, sizeof *self, release);
    self->modules = modules;
    self->missing = missing;
    json_t *names = json_strlist(modules);
    char *list = json_dumps(names, JSON_ENSURE_ASCII);
    char *code = xasprintf(PROBE, list);
    struct snippet snippet = {0};
    /* That profile preimports nothing. */
    struct policy *policy = policy_load(POLICY_DEFAULT_PROFILE, NULL, &self->job.error);
    struct request request = {
        .snippet = &snippet, .policy = policy, .settings.off = LAYERS_OBSERVABLE};
    bool ok = policy && snippet_from_text(&snippet, code, strlen(code), &self->job.error);
    job_then(&self->job, ok ? job_run(engine, &request, &self->result) : NULL, on_result);
    policy_release(policy);
    snippet_free(&snippet);
    free(code);
    free(list);
    json_decref(names);
    return &self->job;
}

void needs_modules(const struct payload *payload, const struct policy *policy,
                   struct strlist *modules)
{
    for (size_t i = 0; i < payload->needs.modules.count; i++)
        strlist_add_new(modules, payload->needs.modules.items[i]);
    for (size_t i = 0; i < policy->profile.preimport.count; i++)
        strlist_add_new(modules, policy->profile.preimport.items[i]);
}

char *needs_unmet(const struct payload *payload, const struct policy *policy,
                  const struct engine_host *host, const struct strlist *missing)
{
    bool inside = true;
    if (payload->needs.python)
        version_in_range(result_python_version(), payload->needs.python, &inside, IGNORE_ERROR);
    if (!inside)
        return xasprintf("needs Python %s, and this is %s", payload->needs.python,
                         result_python_version());
    if (payload->needs.landlock > host->landlock_abi)
        return xasprintf("needs Landlock ABI %d, and %d is in use", payload->needs.landlock,
                         host->landlock_abi);
    for (size_t i = 0; i < missing->count; i++)
        if (strlist_has(&payload->needs.modules, missing->items[i]) ||
            strlist_has(&policy->profile.preimport, missing->items[i]))
            return xasprintf("needs the module %s, which is not installed", missing->items[i]);
    return NULL;
}
