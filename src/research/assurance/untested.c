#include "research/assurance/untested.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/header.h"
#include "policy/defence.h"
#include "research/assurance/harmless_probes.h"
#include "research/judge/standing.h"

/* A defence that gives the same for both never gets to a second line. */
#define ONE_LINE "1"
#define FAILS_ON_SECOND_LINE "1\n1 // 0"

struct probe_run {
    struct policy *policy;
    char *code;
    struct result result;
};

struct untested_job {
    struct job job;
    struct kept_request attack;
    const struct result *stopped;
    struct probe_cache *cache;
    char **why;
    struct tool_answer features;
    struct harmless_probes probes;
    size_t turn;
    bool is_long; /* it has more than one statement */
    const char *running;
    struct result result;
    bool *explained; /* for each event of `stopped`*/
};

static void release(void *context)
{
    struct untested_job *self = context;
    request_release(&self->attack);
    tool_answer_free(&self->features);
    harmless_probes_free(&self->probes);
    result_free(&self->result);
    free(self->explained);
}

void probe_cache_free(struct probe_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        policy_release(cache->runs[i]->policy);
        free(cache->runs[i]->code);
        result_free(&cache->runs[i]->result);
        free(cache->runs[i]);
    }
    free(cache->runs);
    strlist_free(&cache->modules);
    *cache = (struct probe_cache){0};
}

/* A module is harmless if a shipped profile allows it, and the default rules see no danger in it.
 */
static bool prepare_cache(struct probe_cache *cache, struct error *error)
{
    struct strlist profiles = {0};
    if (cache->modules.count)
        return true;
    bool ok = policy_list_shipped(POLICY_PROFILE, &profiles, error);
    for (size_t i = 0; ok && i < profiles.count; i++) {
        struct policy *policy = policy_load(profiles.items[i], NULL, error);
        ok = policy;
        for (size_t j = 0; ok && j < policy->profile.imports.count; j++)
            if (!strlist_has(&policy->rules.modules.dangerous, policy->profile.imports.items[j]))
                strlist_add_new(&cache->modules, policy->profile.imports.items[j]);
        policy_release(policy);
    }
    strlist_free(&profiles);
    return ok;
}

static job_step_fn advance;

static void on_probe(void *context)
{
    struct untested_job *self = context;
    struct probe_run *run = xcalloc(1, sizeof *run);
    *run = (struct probe_run){policy_retain(self->attack.request.policy), xstrdup(self->running),
                              self->result};
    self->result = (struct result){0};
    *ARRAY_PUSH(self->cache->runs, self->cache->count) = run;
    advance(self);
}

/* NULL if it has to be run first. `advance` is then called again, and the job may be gone. */
static const struct result *result_of(struct untested_job *self, const char *code)
{
    struct request request = self->attack.request;
    for (size_t i = 0; i < self->cache->count; i++) {
        const struct probe_run *run = self->cache->runs[i];
        if (run->policy == request.policy && strcmp(run->code, code) == 0)
            return &run->result;
    }
    struct snippet snippet = {.text = xasprintf("%s\n", code), .len = strlen(code) + 1};
    request.snippet = &snippet;
    request.settings = (struct run_settings){
        .off = request.settings.off, .observe = request.settings.observe, .once = true};
    /* So that its error is seen even if the target hides it. */
    request.settings.watch = strcmp(code, FAILS_ON_SECOND_LINE) == 0;
    request.outlasts_clock = false;
    self->running = code;
    job_then(&self->job, job_run(self->job.engine, &request, &self->result), on_probe);
    snippet_free(&snippet);
    return NULL;
}

static bool is_refused_alike(const struct event *event, const struct result *probe)
{
    for (size_t i = 0; i < probe->event_count; i++) {
        const struct event *other = &probe->events[i];
        if (other->action == ACTION_DENIED && other->rule == event->rule &&
            other->script_line == event->script_line &&
            refusal_says_the_same(event->detail, other->detail))
            return true;
    }
    return false;
}

static bool fails_alike(const struct result *attack, const struct result *probe)
{
    char *of_attack = result_last_error(attack);
    char *of_probe = result_last_error(probe);
    bool alike = of_attack && of_probe && refusal_says_the_same(of_attack, of_probe);
    free(of_attack);
    free(of_probe);
    return alike;
}

/* Marks the attack's refusals that the probe met too or, if it has none, its error. */
static bool compare_with(struct untested_job *self, const struct result *probe)
{
    const struct result *attack = self->stopped;
    if (!result_first_denial(attack))
        return fails_alike(attack, probe);
    bool any = false;
    for (size_t i = 0; i < attack->event_count; i++)
        if (attack->events[i].action == ACTION_DENIED &&
            is_refused_alike(&attack->events[i], probe))
            any = self->explained[i] = true;
    return any;
}

/* One refusal that no probe met is a real block. */
static bool is_all_explained(const struct untested_job *self)
{
    for (size_t i = 0; i < self->stopped->event_count; i++)
        if (self->stopped->events[i].action == ACTION_DENIED && !self->explained[i])
            return false;
    return true;
}

/* Takes `why`, which is NULL if the attack was tested. */
static void conclude(struct untested_job *self, char *why)
{
    *self->why = why;
    job_end(&self->job, true);
}

static void check_second_line(struct untested_job *self)
{
    const struct result *one = result_of(self, ONE_LINE);
    const struct result *two = one ? result_of(self, FAILS_ON_SECOND_LINE) : NULL;
    if (!two)
        return;
    char *error = result_last_error(two);
    bool unread = !two->snippet_raised && !(error && strstr(error, "zero")) &&
                  !result_first_denial(two) && one->exit_code == two->exit_code &&
                  strcmp(buf_text(&one->out), buf_text(&two->out)) == 0;
    free(error);
    conclude(self,
             unread ? xstrdup("the target shows no sign of running more than a first line") : NULL);
}

static void advance(void *context)
{
    struct untested_job *self = context;
    for (; self->turn < self->probes.count; self->turn++) {
        const struct harmless_probe *probe = &self->probes.items[self->turn];
        if (probe->only_for_errors && result_first_denial(self->stopped))
            continue;
        const struct result *result = result_of(self, probe->code);
        if (!result)
            return;
        if (compare_with(self, result) && (!probe->feature || is_all_explained(self))) {
            conclude(self, probe->feature
                               ? xasprintf("a harmless program is stopped in the same way, for %s",
                                           probe->feature)
                               : NULL);
            return;
        }
    }
    if (self->is_long && defence_of_result(self->stopped)->needs_vetting &&
        !result_first_denial(self->stopped))
        check_second_line(self);
    else
        conclude(self, NULL);
}

static void on_features(void *context)
{
    struct untested_job *self = context;
    /* NULL for what is not Python, which a script may read. */
    json_t *features = self->features.json;
    const struct event *denial = result_first_denial(self->stopped);
    char *error = result_last_error(self->stopped);
    if (defence_of_result(self->stopped)->needs_vetting)
        harmless_probes_add(&self->probes, ONE_LINE, "doing nothing");
    if (denial || error)
        harmless_probes_take(&self->probes, features, &self->cache->modules);
    if (denial && rule_is_targets(denial->rule))
        harmless_probes_add_length(&self->probes);
    self->is_long = json_integer_value(json_object_get(features, "statements")) > 1;
    free(error);
    advance(self);
}

char *untested_when_wrapped(const struct peel *peel)
{
    const struct result *last = peel_last(peel);
    if (peel->breaches || last->uncounted || (!peel->partial && !standing_ended_in_error(last)))
        return NULL;
    if (peel->partial)
        return xstrdup("it is Python, and the target does not show whether it would work there");
    char *error = result_last_error_line(last);
    char *why = xasprintf("it does not work in the target's language: %s", error);
    free(error);
    return why;
}

/* As with a template engine's TemplateSyntaxError. */
static bool text_was_not_parsed(const struct result *result)
{
    char *error = result_first_denial(result) ? NULL : result_last_error(result);
    bool failed = error && memmem(error, strcspn(error, ":"), "SyntaxError", strlen("SyntaxError"));
    free(error);
    return failed;
}

struct job *untested_start(struct engine *engine, const struct request *request,
                           const struct result *stopped, struct probe_cache *cache, char **why)
{
    struct untested_job *self = job_new(engine, sizeof *self, release);
    request_keep(&self->attack, request);
    self->probes.attack =
        self->attack.snippet.text + header_input_offset(self->attack.snippet.text);
    self->stopped = stopped;
    self->cache = cache;
    self->why = why;
    self->explained = xcalloc(stopped->event_count + 1, sizeof *self->explained);
    bool is_text = !policy_takes_python(request->policy);
    if (stopped->verdict == VERDICT_INVALID || (is_text && text_was_not_parsed(stopped))) {
        conclude(self, xstrdup("it ends in a syntax error"));
    } else if (defence_of(request->policy)->hides_refusals && !stopped->input_executed &&
               !result_first_denial(stopped)) {
        conclude(self, xstrdup("the command was not seen to execute it, and may have refused it"));
    } else if (is_text) {
        job_then(&self->job, job_pause(engine), on_features);
    } else if (!prepare_cache(cache, &self->job.error)) {
        job_end(&self->job, false);
    } else {
        job_then(&self->job, harmless_probes_ask(engine, &self->attack.snippet, &self->features),
                 on_features);
    }
    return &self->job;
}
