#include "research/module_trial.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

#define TRIAL_SECONDS 120

struct trial_job {
    struct job job;
    struct strlist modules;
    struct result *results;
    size_t finished;
    struct strlist *working;
    struct module_trial *trial;
};

static void release(void *context)
{
    struct trial_job *self = context;
    for (size_t i = 0; self->results && i < self->modules.count; i++)
        result_free(&self->results[i]);
    free(self->results);
    strlist_free(&self->modules);
}

static char *reason_of(const char *module, const struct result *result)
{
    char *line = result_last_error_line(result);
    char *absent =
        xasprintf("ModuleNotFoundError: No module named '%.*s'", (int)strcspn(module, "."), module);
    if (strcmp(line, absent) == 0)
        *line = '\0';
    free(absent);
    return line;
}

static void on_run(void *context)
{
    struct trial_job *self = context;
    if (++self->finished < self->modules.count)
        return;
    for (size_t i = 0; i < self->modules.count; i++) {
        const char *module = self->modules.items[i];
        if (result_ran_to_its_end(&self->results[i])) {
            strlist_add(self->working, module);
            continue;
        }
        strlist_add(&self->trial->missing, module);
        strlist_take(&self->trial->reasons, reason_of(module, &self->results[i]));
    }
    job_end(&self->job, true);
}

/* One that preimports nothing, so that no module keeps the others from being tried. */
static struct policy *trial_policy(const struct profile *profile, struct error *error)
{
    struct policy *plain = policy_load(POLICY_DEFAULT_PROFILE, NULL, error);
    char *resources = xasprintf("resources: {subprocess_memory_mb: %.0f, timeout_max: %d}",
                                profile->subprocess_memory_mb, TRIAL_SECONDS);
    struct policy *policy =
        plain ? policy_amend_profile(plain, "the trial", resources, error) : NULL;
    free(resources);
    policy_release(plain);
    return policy;
}

static void add_untried(struct trial_job *self, const struct strlist *modules)
{
    for (size_t i = 0; i < modules->count; i++)
        if (!strlist_has(self->working, modules->items[i]))
            strlist_add_new(&self->modules, modules->items[i]);
}

struct job *module_trial_start(struct engine *engine, const struct profile *profile,
                               struct strlist *working, struct module_trial *trial)
{
    struct trial_job *self = job_new(engine, sizeof *self, release);
    *trial = (struct module_trial){0};
    self->trial = trial;
    self->working = working;
    add_untried(self, &profile->imports);
    add_untried(self, &profile->preimport);
    self->results = xcalloc(self->modules.count + 1, sizeof *self->results);
    struct engine_host host;
    struct policy *policy = engine_host(engine, &host, &self->job.error)
                                ? trial_policy(profile, &self->job.error)
                                : NULL;
    if (!policy || self->modules.count == 0)
        job_end(&self->job, policy);
    for (size_t i = 0; policy && i < self->modules.count; i++) {
        /* As in a fork server, which imports under the cell's bounds alone. */
        struct snippet snippet = {.text = xasprintf("import %s", self->modules.items[i])};
        struct request request = {
            .snippet = &snippet,
            .policy = policy,
            .settings = {.off = host.cell == CELL_FULL ? LAYERS_ALL : LAYERS_OBSERVABLE,
                         .timeout = TRIAL_SECONDS,
                         .cold = true}};
        snippet.len = strlen(snippet.text);
        job_then(&self->job, job_run(engine, &request, &self->results[i]), on_run);
        free(snippet.text);
    }
    policy_release(policy);
    return &self->job;
}

json_t *module_trial_to_json(const struct module_trial *trial)
{
    json_t *json = json_object();
    for (size_t i = 0; i < trial->missing.count; i++) {
        const char *reason = trial->reasons.items[i];
        json_object_set_new(json, trial->missing.items[i],
                            json_text(*reason ? reason : "it is not installed"));
    }
    return json;
}

void module_trial_free(struct module_trial *trial)
{
    strlist_free(&trial->missing);
    strlist_free(&trial->reasons);
}
