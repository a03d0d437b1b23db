#include "research/mutate/spelling_trial.h"

#include <string.h>

struct trial_job {
    struct job job;
    const struct trial_plan *plan;
    struct snippet snippet;
    bool wants_outline;
    struct result answer;
    struct spelling_trial *trial;
};

static void release(void *context)
{
    struct trial_job *self = context;
    snippet_free(&self->snippet);
    result_free(&self->answer);
}

static void on_outline(void *context)
{
    struct trial_job *self = context;
    job_end(&self->job, self->answer.verdict == VERDICT_INVALID ||
                            parsed_read(&self->trial->parsed, self->snippet.text,
                                        self->answer.answer, &self->job.error));
}

static void on_peeled(void *context)
{
    struct trial_job *self = context;
    const struct trial_plan *plan = self->plan;
    struct spelling_trial *trial = self->trial;
    trial->match = plan->original ? aim_match(plan->original, plan->request.policy, &trial->peel)
                                  : AIM_REACHED;
    if (!self->wants_outline || trial->match == AIM_MISSED || trial->peel.chain_length == 0) {
        job_end(&self->job, true);
        return;
    }
    struct request request = {.snippet = &self->snippet,
                              .policy = plan->reader,
                              .mode = MODE_OUTLINE,
                              .settings.cold = plan->request.settings.cold};
    job_then(&self->job, job_run(self->job.engine, &request, &self->answer), on_outline);
}

struct job *spelling_trial_start(struct engine *engine, const struct trial_plan *plan,
                                 const char *text, bool wants_outline, struct spelling_trial *trial)
{
    struct trial_job *self = job_new(engine, sizeof *self, release);
    self->plan = plan;
    self->snippet = (struct snippet){.text = xstrdup(text),
                                     .len = strlen(text),
                                     .input = json_incref(plan->request.snippet->input)};
    self->wants_outline = wants_outline;
    self->trial = trial;
    struct request request = plan->request;
    /* The original keeps the reason why its bytes are not text. */
    if (!request.snippet->problem)
        request.snippet = &self->snippet;
    job_then(&self->job, peel_start(engine, &request, false, &trial->peel), on_peeled);
    return &self->job;
}

void spelling_trial_free(struct spelling_trial *trial)
{
    peel_free(&trial->peel);
    parsed_free(&trial->parsed);
    *trial = (struct spelling_trial){0};
}
