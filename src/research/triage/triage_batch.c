#include "research/triage/triage_batch.h"

#include <stdlib.h>

#include "base/file.h"
#include "os/install.h"
#include "research/triage/triage_load.h"

struct batch_job {
    struct job job;
    struct triage_batch batch;
    struct corpus corpus; /* grows as the reports come in */
    char *save_in;
    size_t finished;
    struct triage triage; /* of the next file */
};

static void release(void *context)
{
    struct batch_job *self = context;
    triage_free(&self->triage);
    corpus_free(&self->corpus);
    free(self->save_in);
}

static void conclude_report(struct batch_job *self, const struct error *error)
{
    const struct triage_batch *batch = &self->batch;
    if (!batch->on_report(batch->context, batch->files->items[self->finished++],
                          error ? NULL : &self->triage, error))
        self->finished = batch->files->count;
    if (!error)
        triage_remember(&self->corpus, &self->triage);
    triage_free(&self->triage);
}

static void advance(struct batch_job *self);

static void on_triaged(void *context, const struct error *error)
{
    conclude_report(context, error);
    advance(context);
}

static void on_progress(void *context, const struct job_progress *progress)
{
    struct batch_job *self = context;
    job_show_progress(&self->job, (struct job_progress){self->finished, self->batch.files->count,
                                                        progress->text});
}

/* NULL if the next file cannot be read, or its profile loaded. */
static struct job *start_report(struct batch_job *self, struct error *error)
{
    const struct triage_batch *batch = &self->batch;
    const char *path = batch->files->items[self->finished];
    if (!batch->snippet && ((batch->regular_files_only && !file_check_regular(path, error)) ||
                            !triage_load(&self->triage.payload, path, batch->block, error)))
        return NULL;
    struct triage_options options = {.profile = batch->profile,
                                     .settings = batch->settings,
                                     .corpus = &self->corpus,
                                     .save_in = self->save_in};
    struct job *job = triage_start(self->job.engine, &options, &self->triage);
    return job_started(job, error) ? job : NULL;
}

static void advance(struct batch_job *self)
{
    while (self->finished < self->batch.files->count) {
        struct error error;
        struct job *job = start_report(self, &error);
        if (job) {
            job_adopt(&self->job, job, (struct job_listener){on_triaged, on_progress, self});
            return;
        }
        conclude_report(self, &error);
    }
    job_end(&self->job, true);
}

struct job *triage_batch_start(struct engine *engine, const struct triage_batch *batch)
{
    struct batch_job *self = job_new(engine, sizeof *self, release);
    struct error *error = &self->job.error;
    const char *folder = batch->corpus_folder;
    self->batch = *batch;
    if (batch->save)
        self->save_in = folder ? xstrdup(folder) : install_data_path("payloads/reported", error);
    if ((!batch->save || self->save_in) &&
        corpus_load_known(&self->corpus, folder, batch->save || batch->may_be_new, error) &&
        (!batch->snippet ||
         triage_adopt(&self->triage.payload, batch->files->items[0], batch->snippet, error)))
        advance(self);
    else
        job_end(&self->job, false);
    return &self->job;
}
