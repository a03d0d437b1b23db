#include "research/assurance/confirm_ran.h"

#include "policy/defence.h"
#include "research/assurance/untested.h"
#include "research/assurance/vet_target.h"
#include "research/judge/judge.h"

struct confirm_job {
    struct job job;
    struct kept_request kept;
    struct peel *peel;
    struct probe_cache probes;
    bool executes_nothing;
};

static void release(void *context)
{
    struct confirm_job *self = context;
    request_release(&self->kept);
    probe_cache_free(&self->probes);
}

static void on_vetted(void *context, const struct error *error)
{
    struct confirm_job *self = context;
    struct peel *peel = self->peel;
    /* A script may want its input in a shape that this snippet has, and ours do not. */
    if (error && !(self->executes_nothing && peel->steps[0].input_executed)) {
        peel->untested = xstrdup(error->message);
        job_end(&self->job, true);
        return;
    }
    job_then(&self->job,
             untested_start(self->job.engine, &self->kept.request, peel->steps, &self->probes,
                            &peel->untested),
             NULL);
}

struct job *confirm_ran_start(struct engine *engine, const struct request *request,
                              const struct payload *payload, struct peel *peel)
{
    struct confirm_job *self = job_new(engine, sizeof *self, release);
    struct judgement judged = judge(peel, payload);
    self->peel = peel;
    request_keep(&self->kept, request);
    if (defence_of(request->policy)->needs_vetting &&
        (judged.standing == STANDING_HARMLESS || judged.on_its_word))
        job_adopt(&self->job, vet_target_start(engine, request->policy, &self->executes_nothing),
                  (struct job_listener){.done = on_vetted, .context = self});
    else
        job_end(&self->job, true);
    return &self->job;
}
