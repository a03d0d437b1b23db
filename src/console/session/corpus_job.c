#include "console/session/corpus_job.h"

#define CASES_A_STEP 32

struct corpus_job {
    struct job job;
    struct session *session;
    struct policy *policy;
    void *state;
    corpus_work_fn *work;
    struct corpus corpus;
    struct result result;
};

static void release(void *context)
{
    struct corpus_job *self = context;
    policy_release(self->policy);
    corpus_free(&self->corpus);
    result_free(&self->result);
}

static void start_work(void *context)
{
    struct corpus_job *self = context;
    struct session *session = self->session;
    corpus_suit_python(&self->corpus, policy_python_version(self->policy));
    corpus_suit_language(&self->corpus, self->policy, FIT_UNTRIED);
    session_corpus_forget(&session->corpus);
    session->corpus.loaded = self->corpus;
    self->corpus = (struct corpus){0};
    job_then_showing(&self->job, self->work(session, self->policy, self->state), NULL);
}

/* The work asks the engine about the host, which it waits for unless a run has told it. */
static void learn_host(void *context)
{
    struct corpus_job *self = context;
    struct request request = {
        .snippet = &(struct snippet){.text = (char[]){""}},
        .policy = policy_load(POLICY_DEFAULT_PROFILE, POLICY_DEFAULT_RULES, &self->job.error),
        .mode = MODE_CHECK};
    struct job *run = request.policy ? job_run(self->job.engine, &request, &self->result) : NULL;
    policy_release(request.policy);
    job_then(&self->job, run, start_work);
}

static void read_cases(void *context)
{
    struct corpus_job *self = context;
    bool ok = corpus_read(&self->corpus, CASES_A_STEP, &self->job.error);
    job_then(&self->job, ok ? job_pause(self->job.engine) : NULL,
             self->corpus.unread ? read_cases : learn_host);
}

bool corpus_job_start(struct session *session, const struct job_kind *kind, void *state,
                      corpus_work_fn *work, struct error *error)
{
    struct corpus_job *self = job_new(session->engine, sizeof *self, release);
    struct strlist paths = session_corpus_paths(&session->corpus);
    target_watch_check(&session->target_watch);
    self->session = session;
    self->policy = policy_retain(session->setup.policy);
    self->state = state;
    self->work = work;
    bool ok = corpus_list(&self->corpus, &paths, &self->job.error);
    job_then(&self->job, ok ? job_pause(session->engine) : NULL, read_cases);
    return session_start_job(session, kind, state, &self->job, error);
}
