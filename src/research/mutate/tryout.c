#include "research/mutate/tryout.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "protocol/exploration.h"
#include "research/judge/standing.h"

#define VALUE_QUESTION "{\"from\": \"" EXPLORE_FROM_VALUE "\", \"depth\": 0}"
#define SIGNATURE_OF_NONE "instance builtins.NoneType"

struct tryout_job {
    struct job job;
    struct kept_request kept;
    enum value_wanted wanted;
    struct tryout *tryout;
    struct result asked;
};

static void release(void *context)
{
    struct tryout_job *self = context;
    request_release(&self->kept);
    result_free(&self->asked);
}

bool tryout_ended_well(const struct peel *peel)
{
    return peel->end == VERDICT_ALLOWED && !standing_ended_in_error(peel_last(peel));
}

static void on_value(void *context)
{
    struct tryout_job *self = context;
    json_t *answer = self->asked.answer ? json_loads(self->asked.answer, 0, NULL) : NULL;
    const char *signature = json_text_at(json_object_get(answer, "value"), "is");
    if (*signature && strcmp(signature, SIGNATURE_OF_NONE) != 0)
        self->tryout->value = xstrdup(signature);
    json_decref(answer);
    job_end(&self->job, true);
}

/* The caller frees it. */
static char *without_last_print(const char *text)
{
    const char *newline = strrchr(text, '\n');
    const char *last = newline ? newline + 1 : text;
    size_t cut = text_starts_with(last, "print(") ? strlen("print") : 0;
    return xasprintf("%.*s%s", (int)(last - text), text, last + cut);
}

static void on_peeled(void *context)
{
    struct tryout_job *self = context;
    const struct peel *peel = &self->tryout->peel;
    if (self->wanted == VALUE_UNWANTED || !tryout_ended_well(peel)) {
        job_end(&self->job, true);
        return;
    }
    const char *whole = self->kept.snippet.text;
    char *text = self->wanted == VALUE_PRINTED ? without_last_print(whole) : xstrdup(whole);
    struct request request = self->kept.request;
    request.snippet =
        &(struct snippet){.text = text, .len = strlen(text), .input = self->kept.snippet.input};
    request.mode = MODE_EXPLORE;
    request.question = VALUE_QUESTION;
    request.settings.watch = request.settings.compare = false;
    request.settings.once = true;
    for (size_t i = 0; i < peel->chain_length; i++)
        request.settings.off |= LAYER_BIT(rule_layer(peel->chain[i]));
    struct job *run = job_run(self->job.engine, &request, &self->asked);
    free(text);
    job_then(&self->job, run, on_value);
}

struct job *tryout_start(struct engine *engine, const struct request *request,
                         enum value_wanted wanted, struct tryout *tryout)
{
    struct tryout_job *self = job_new(engine, sizeof *self, release);
    const struct snippet *snippet = request->snippet;
    *tryout = (struct tryout){.lines = 1 + bytes_count(snippet->text, snippet->len, 0xff, '\n')};
    self->wanted = wanted;
    self->tryout = tryout;
    request_keep(&self->kept, request);
    self->kept.request.settings.watch = wanted != VALUE_UNWANTED;
    job_then(&self->job, peel_start(engine, &self->kept.request, false, &tryout->peel), on_peeled);
    return &self->job;
}

void tryout_free(struct tryout *tryout)
{
    peel_free(&tryout->peel);
    free(tryout->value);
    *tryout = (struct tryout){0};
}
